//! One set of dependency types and word classes, whatever the treebank.

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident = $name:literal $(| $alias:literal)*,)*) => {
        /// What a word is to its head. The names are CRAFT's; those of Universal and Stanford
        /// Dependencies map onto them.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Role {
            $($(#[$doc])* $role,)*
        }

        impl Role {
            /// Its label in paths.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$role => $name,)*
                }
            }

            /// Returns the hash of its [name](Self::name).
            pub(crate) const fn hash_name(self) -> genolit_maxent::Feature {
                match self {
                    $(Self::$role => const { genolit_maxent::Feature::new($name) },)*
                }
            }

            fn exactly(label: &str) -> Option<Self> {
                match label {
                    $($name $(| $alias)* => Some(Self::$role),)*
                    _ => None,
                }
            }
        }
    };
}

roles! {
    /// The head of the sentence.
    Root = "root" | "ROOT",
    /// The subject of an active clause.
    Subject = "nsubj",
    /// The subject of a passive clause.
    PassiveSubject = "nsubjpass" | "nsubj:pass",
    /// A clause as subject.
    ClausalSubject = "csubj" | "csubjpass",
    /// The "there" of "there is".
    Expletive = "expl",
    /// A direct object.
    Object = "dobj" | "obj",
    /// An indirect object.
    IndirectObject = "dative" | "iobj",
    /// A noun after "be".
    Attribute = "attr",
    /// An adjective after "be".
    AdjectiveComplement = "acomp",
    /// What an object is called, made or found.
    ObjectPredicate = "oprd",
    /// A complement clause with its own subject.
    Complement = "ccomp",
    /// A complement clause without one.
    OpenComplement = "xcomp",
    /// An adverbial clause.
    AdverbialClause = "advcl",
    /// A participle or infinitive after a noun.
    NounClause = "acl" | "partmod" | "infmod" | "vmod",
    /// A relative clause.
    RelativeClause = "relcl" | "rcmod" | "acl:relcl",
    /// A preposition.
    Preposition = "prep",
    /// The "by" of a passive.
    Agent = "agent",
    /// The noun after a preposition.
    PrepositionObject = "pobj",
    /// A clause or second preposition after a preposition.
    PrepositionComplement = "pcomp",
    /// A possessive ending, or a preposition that depends on its noun.
    Case = "case" | "possessive",
    /// A "be" that depends on its predicate.
    Copula = "cop",
    /// An auxiliary verb, or the "to" of an infinitive.
    Auxiliary = "aux",
    /// The auxiliary of a passive.
    PassiveAuxiliary = "auxpass" | "aux:pass",
    /// A word that opens a subordinate clause.
    Marker = "mark" | "complm",
    /// "Not" or "never".
    Negation = "neg",
    /// An adverb.
    Adverb = "advmod",
    /// A noun used as an adverb, as in "BMP7-deficient".
    AdverbialNoun = "npadvmod" | "obl" | "nmod:npmod" | "nmod:tmod" | "tmod",
    /// A verb's particle.
    Particle = "prt" | "compound:prt",
    /// An adjective on a noun.
    Adjective = "amod",
    /// A noun in a compound.
    Compound = "compound" | "nn" | "flat" | "goeswith",
    /// Any other modifier of a noun.
    NounModifier = "nmod",
    /// A number on a noun.
    Number = "nummod" | "num",
    /// A modifier of a number.
    Quantifier = "quantmod",
    /// A determiner.
    Determiner = "det" | "predet",
    /// A possessor.
    Possessor = "poss" | "nmod:poss",
    /// Another name for the same thing.
    Apposition = "appos" | "abbrev",
    /// A later member of a coordination.
    Conjunct = "conj",
    /// "And", "or", "but".
    Coordinator = "cc",
    /// "Both", "either", "neither".
    Precoordinator = "preconj" | "cc:preconj",
    /// A later word of a fixed expression.
    Fixed = "fixed" | "mwe",
    /// A parenthesis or a clause set beside another.
    Parataxis = "parataxis",
    /// A list marker or the like.
    Meta = "meta",
    /// Punctuation.
    Punctuation = "punct",
    /// Anything else.
    #[default]
    Other = "dep",
}

impl Role {
    /// The role of a treebank's label. An unknown subtype counts as its main type.
    pub fn of(label: &str) -> Self {
        let main_type = || Self::exactly(label.split_once(':')?.0);
        Self::exactly(label).or_else(main_type).unwrap_or_default()
    }

    /// Whether it is a subject of any kind.
    pub const fn is_subject(self) -> bool {
        matches!(self, Self::Subject | Self::PassiveSubject | Self::ClausalSubject)
    }

    /// Whether it is an auxiliary, active or passive.
    pub const fn is_auxiliary(self) -> bool {
        matches!(self, Self::Auxiliary | Self::PassiveAuxiliary)
    }
}

/// A coarse part of speech.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// A common or proper noun.
    Noun,
    /// A verb, auxiliary or modal.
    Verb,
    /// An adjective.
    Adjective,
    /// An adverb.
    Adverb,
    /// A number.
    Number,
    /// A foreign word.
    Foreign,
    /// A preposition, subordinating conjunction or "to".
    Preposition,
    /// Punctuation.
    Punctuation,
    /// Anything else, and every word of an unparsed sentence.
    #[default]
    Other,
}

impl Class {
    /// The class of a Penn or universal tag.
    pub fn of(tag: &str) -> Self {
        match tag {
            "NN" | "NNS" | "NNP" | "NNPS" | "NOUN" | "PROPN" => Self::Noun,
            "VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ" | "MD" | "VERB" | "AUX" => Self::Verb,
            "JJ" | "JJR" | "JJS" | "ADJ" => Self::Adjective,
            "RB" | "RBR" | "RBS" | "WRB" | "ADV" => Self::Adverb,
            "CD" | "NUM" => Self::Number,
            "FW" | "X" => Self::Foreign,
            "IN" | "TO" | "ADP" | "SCONJ" => Self::Preposition,
            "." | "," | ":" | "-LRB-" | "-RRB-" | "``" | "''" | "HYPH" | "PUNCT" => {
                Self::Punctuation
            }
            _ => Self::Other,
        }
    }

    /// Its name in features.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Noun => "noun",
            Self::Verb => "verb",
            Self::Adjective => "adjective",
            Self::Adverb => "adverb",
            Self::Number => "number",
            Self::Foreign => "foreign",
            Self::Preposition | Self::Punctuation | Self::Other => "other",
        }
    }
}
