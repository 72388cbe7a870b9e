//! A compiled record, read in place.

use std::fmt;

use genolit_core::Kind;

use crate::volume::{Field, Group, Volume, split_id};
use crate::{Case, Role};

/// An entry's place in its [`Lexicon`](crate::Lexicon), for keeping without a borrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryRef {
    pub(crate) volume: u32,
    pub(crate) index: u32,
}

/// A concept in a lexicon. Its fields are those of the [`Record`](crate::Record) that it came from.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    volume: &'a Volume,
    group: &'a Group,
    place: EntryRef,
    papers: u16,
}

impl<'a> Entry<'a> {
    pub(crate) fn new(volume: &'a Volume, place: EntryRef) -> Option<Self> {
        let row = volume.row(place.index)?;
        let group = volume.groups.get(usize::from(row.group))?;
        Some(Self { volume, group, place, papers: row.papers })
    }

    /// Its place in the lexicon.
    pub fn place(self) -> EntryRef {
        self.place
    }

    /// Its id, such as `NCBIGene:4292`.
    pub fn id(self) -> String {
        [self.prefix(), self.local_id()].concat()
    }

    /// The start of its id, such as `NCBIGene:`.
    pub fn prefix(self) -> &'a str {
        &self.group.prefix
    }

    /// The rest of its id, such as `4292`.
    pub fn local_id(self) -> &'a str {
        self.field(Field::LocalId)
    }

    /// Whether this is its id.
    pub fn has_id(self, id: &str) -> bool {
        split_id(id) == (self.prefix(), self.local_id())
    }

    /// The kind of mention that names it.
    pub fn kind(self) -> Kind {
        self.group.kind
    }

    /// Its preferred name or symbol.
    pub fn name(self) -> &'a str {
        self.field(Field::Name)
    }

    /// A gene's full name, or nothing.
    pub fn description(self) -> &'a str {
        self.field(Field::Description)
    }

    /// A gene's chromosome, or nothing.
    pub fn chromosome(self) -> &'a str {
        self.field(Field::Chromosome)
    }

    /// A gene's map location, or nothing.
    pub fn location(self) -> &'a str {
        self.field(Field::Location)
    }

    /// The NCBI Taxonomy number of a gene's species.
    pub fn taxon(self) -> Option<u32> {
        self.group.taxon
    }

    /// How many papers are about it, up to 65,535; zero where unknown.
    pub fn papers(self) -> u32 {
        self.papers.into()
    }

    /// The same concept's ids in other vocabularies.
    pub fn xrefs(self) -> impl Iterator<Item = &'a str> {
        self.field(Field::Xrefs).split_terminator('|')
    }

    /// The ids of the concepts just above it.
    pub fn parents(self) -> impl Iterator<Item = &'a str> {
        self.field(Field::Parents).split_terminator('|')
    }

    /// The NCBI Gene numbers of a gene's [orthologs](crate::Record::orthologs).
    pub fn orthologs(self) -> impl Iterator<Item = u32> + Clone {
        self.field(Field::Orthologs).split_terminator('|').filter_map(|number| number.parse().ok())
    }

    fn field(self, field: Field) -> &'a str {
        self.volume.field(self.place.index, field)
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entry({} {})", self.id(), self.name())
    }
}

/// An entry that a name may mean, and how the vocabulary has that name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The entry.
    pub entry: Entry<'a>,
    /// What the name is to it.
    pub role: Role,
    /// How the vocabulary capitalizes the name.
    pub case: Case,
    /// Whether the vocabulary writes the name as several words.
    pub is_phrase: bool,
}

impl Hit<'_> {
    /// Whether text in this case spells the name as the vocabulary does. Capitals at the start of
    /// a word count only in a gene's symbol.
    pub fn agrees_with(&self, case: Case) -> bool {
        self.case == case || (self.case.is_plain() && case.is_plain() && !self.is_gene_symbol())
    }

    /// Whether the name is a gene's official or other symbol.
    pub fn is_gene_symbol(&self) -> bool {
        self.entry.kind() == Kind::Gene
            && matches!(self.role, Role::Preferred | Role::Synonym)
            && !(self.is_phrase && self.case.is_plain())
    }
}
