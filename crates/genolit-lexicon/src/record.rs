//! What goes into a lexicon.

use genolit_core::Kind;

/// One concept of a vocabulary, as a reader finds it and [`Lexicon::compile`] takes it.
///
/// [`Lexicon::compile`]: crate::Lexicon::compile
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Its id with the vocabulary's prefix, such as `NCBIGene:4292`.
    pub id: String,
    /// The kind of mention that names it.
    pub kind: Kind,
    /// Its preferred name, which for a gene is its symbol.
    pub name: String,
    /// Its other names.
    pub synonyms: Vec<(String, Role)>,
    /// A gene's full name.
    pub description: String,
    /// A gene's chromosome.
    pub chromosome: String,
    /// A gene's map location, such as `6p21.33`.
    pub location: String,
    /// The NCBI Taxonomy number of a gene's species.
    pub taxon: Option<u32>,
    /// How many papers are about it, where known.
    pub papers: u32,
    /// The same concept's ids in other vocabularies.
    pub xrefs: Vec<String>,
    /// The ids of the concepts just above it.
    pub parents: Vec<String>,
    /// The NCBI Gene numbers of a gene's best-supported orthologs: for a human gene those of other
    /// species, and for any other gene the human ones.
    pub orthologs: Vec<u32>,
}

impl Record {
    /// A record with one name.
    pub fn new(id: impl Into<String>, kind: Kind, name: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            kind,
            name: name.into(),
            synonyms: Vec::new(),
            description: String::new(),
            chromosome: String::new(),
            location: String::new(),
            taxon: None,
            papers: 0,
            xrefs: Vec::new(),
            parents: Vec::new(),
            orthologs: Vec::new(),
        }
    }

    /// The record with these synonyms added.
    pub fn with_synonyms<S: Into<String>>(mut self, names: impl IntoIterator<Item = S>) -> Self {
        self.synonyms.extend(names.into_iter().map(|name| (name.into(), Role::Synonym)));
        self
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, Role)> {
        let own = [(&*self.name, Role::Preferred), (&*self.description, Role::Description)];
        own.into_iter().chain(self.synonyms.iter().map(|(name, role)| (name.as_str(), *role)))
    }
}

/// What a name is to its concept, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// The preferred name, or a gene's official symbol.
    Preferred,
    /// A gene's full name.
    Description,
    /// An exact synonym, or another symbol of a gene.
    Synonym,
    /// A looser synonym, or another designation of a gene.
    Related,
}

impl Role {
    pub(crate) const ALL: [Self; 4] =
        [Self::Preferred, Self::Description, Self::Synonym, Self::Related];

    /// Its name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Preferred => "preferred name",
            Self::Description => "full name",
            Self::Synonym => "synonym",
            Self::Related => "related name",
        }
    }
}
