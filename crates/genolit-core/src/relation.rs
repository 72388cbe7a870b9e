use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Label, Markup};

/// A claim that ties two concepts, with the mentions that state it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Relation {
    /// Its type, such as `Association`.
    pub label: Label,
    /// The first concept: the gene or variant, where there is one.
    pub subject: Argument,
    /// The second concept.
    pub object: Argument,
    /// Whether the text states, denies or merely considers it.
    pub assertion: Assertion,
    /// Whether it is the paper's own finding rather than background.
    pub novel: Option<bool>,
    /// The probability that the two concepts are related. Absent for a given relation.
    pub score: Option<f32>,
    /// Pairs of mentions that state it, best first. Never empty.
    pub evidence: Vec<Evidence>,
    /// The effect size that the text gives.
    pub statistics: Option<Statistics>,
    /// The strongest features behind the decision, when an explanation was asked for.
    pub reasons: Vec<Reason>,
    /// What an annotation file said about it besides.
    pub markup: Option<Box<Markup>>,
    /// Whether the paper reports it as its own result or cites it. `None` if that is unknown.
    pub attribution: Option<Attribution>,
    /// How the subject acts on the object. `None` if the text does not specify that.
    pub mechanism: Option<Mechanism>,
}

impl Relation {
    /// The type that says in whom, or with what diagnosis, something was found. It is no claim of a
    /// tie, and may well be said of a benign variant.
    pub const HAS_DISEASE: &str = "Has_Disease";

    /// An affirmed relation.
    pub fn new(
        label: impl Into<Label>,
        subject: Argument,
        object: Argument,
        evidence: Vec<Evidence>,
    ) -> Self {
        Self { label: label.into(), subject, object, evidence, ..Self::default() }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -{}- {} [{}", self.subject, self.label, self.object, self.assertion.name())?;
        if let Some(score) = self.score {
            write!(f, ", {score:.2}")?;
        }
        f.write_str("]")
    }
}

/// One side of a relation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Argument {
    /// The type of its mentions.
    pub label: Label,
    /// A database id, or else a key that holds within the document.
    pub id: String,
    /// The preferred name, or else the text of its first mention.
    pub name: String,
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.id)
    }
}

/// How the text stands to a relation.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Assertion {
    /// It is stated.
    #[default]
    Affirmed,
    /// It is denied, and so is no finding.
    Negated,
    /// It is a guess, a question or a study's aim.
    Hedged,
}

impl Assertion {
    /// Its name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Affirmed => "affirmed",
            Self::Negated => "negated",
            Self::Hedged => "hedged",
        }
    }

    /// The one of this name, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let all = [Self::Affirmed, Self::Negated, Self::Hedged];
        all.into_iter().find(|assertion| assertion.name().eq_ignore_ascii_case(name))
    }
}

/// The source of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attribution {
    /// A result or conclusion of the paper itself.
    Own,
    /// Prior knowledge, or a result of another paper.
    Cited,
}

impl Attribution {
    /// Returns its name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Cited => "cited",
        }
    }

    /// Parses `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Own, Self::Cited].into_iter().find(|value| value.name().eq_ignore_ascii_case(name))
    }
}

/// How a gene or variant is related to a disease, a phenotype or a drug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mechanism {
    /// Its alteration causes the disease.
    Causal,
    /// It increases the risk of the disease.
    Risk,
    /// It decreases the risk of the disease.
    Protective,
    /// Its expression, or the level of its product, differs in the disease.
    Expression,
    /// It alters the response to a treatment, or is the target of one.
    DrugResponse,
}

impl Mechanism {
    /// Every mechanism, in the order of declaration.
    pub const ALL: &[Self] =
        &[Self::Causal, Self::Risk, Self::Protective, Self::Expression, Self::DrugResponse];

    /// Returns its name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Causal => "causal",
            Self::Risk => "risk",
            Self::Protective => "protective",
            Self::Expression => "expression",
            Self::DrugResponse => "drug_response",
        }
    }

    /// Parses `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(name))
    }
}

/// Two mentions that state a relation. They may lie in different sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// The index of the subject's mention in the document.
    pub subject: usize,
    /// The index of the object's mention in the document.
    pub object: usize,
    /// The dependency path between them, as text.
    pub path: Option<String>,
}

impl Evidence {
    /// A pair of mention indices without a path.
    pub const fn new(subject: usize, object: usize) -> Self {
        Self { subject, object, path: None }
    }
}

/// The effect size and significance that the text gives for a relation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// The odds ratio.
    pub odds_ratio: Option<f64>,
    /// The hazard ratio.
    pub hazard_ratio: Option<f64>,
    /// The ratio's confidence interval, low then high.
    pub ci: Option<[f64; 2]>,
    /// The p-value, or its bound where the text gives only that.
    pub p_value: Option<f64>,
}

/// A feature that weighed on a decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The feature, in words.
    pub feature: String,
    /// Its share of the log odds; positive speaks for the relation.
    pub weight: f32,
}
