//! The table of human genes, with their MANE Select transcripts and their proteins.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use genolit_core::{Format, Model, ModelError, ModelFile};

use super::column::{Column, Layout, StringColumn};
use super::transcript::Transcript;
use crate::AminoAcid;

/// The accession of each GRCh38 chromosome: 1 to 22, X, Y and the mitochondrial genome.
#[rustfmt::skip]
pub(crate) const CHROMOSOMES: [&str; 25] = [
    "NC_000001.11", "NC_000002.12", "NC_000003.12", "NC_000004.12", "NC_000005.10", "NC_000006.12",
    "NC_000007.14", "NC_000008.11", "NC_000009.12", "NC_000010.11", "NC_000011.10", "NC_000012.12",
    "NC_000013.11", "NC_000014.9", "NC_000015.10", "NC_000016.10", "NC_000017.11", "NC_000018.10",
    "NC_000019.10", "NC_000020.11", "NC_000021.9", "NC_000022.11", "NC_000023.11", "NC_000024.10",
    MITOCHONDRIAL_GENOME,
];
pub(crate) const MITOCHONDRIAL_GENOME: &str = "NC_012920.1";
/// No human gene is longer.
const MAX_GENE_LEN: i64 = 3_000_000;
/// The prefixes of a gene's accessions, in the order of `Sequences::accessions`.
const ACCESSION_PREFIXES: [&str; 3] = ["NM_", "ENST", "NP_"];

/// Returns the GRCh38 accession of a chromosome such as `7`, `chrX` or `MT`.
pub fn get_chromosome_accession(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_uppercase();
    let number = match name.trim_start_matches("CHR") {
        "X" => 23,
        "Y" => 24,
        "M" | "MT" => 25,
        number => number.parse().ok().filter(|number| (1..=22_usize).contains(number))?,
    };
    Some(CHROMOSOMES[number - 1])
}

/// How a protein sequence relates to that of the gene's MANE Select transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProteinStatus {
    /// It is another isoform, or its numbering is unknown.
    Other,
    /// It has the same length, but single residues may differ.
    SameLength,
    /// It is that protein.
    Exact,
}

/// One gene, as input to [`Sequences::compile`].
#[derive(Clone, Debug, Default)]
pub struct GeneRecord {
    /// The NCBI Gene id.
    pub id: u32,
    /// The official symbol.
    pub symbol: String,
    /// The RefSeq, Ensembl and RefSeq protein accessions of the MANE Select transcript, or empty.
    pub accessions: [String; 3],
    /// The accession of the GRCh38 chromosome, or empty.
    pub chromosome: String,
    /// Whether the gene is on the reverse strand.
    pub is_reverse: bool,
    /// The first and last chromosome position of the gene.
    pub bounds: [u32; 2],
    /// The lowest and highest chromosome position of the coding sequence.
    pub cds: [u32; 2],
    /// The exons, in ascending chromosome order. Empty if they are unknown.
    pub exons: Vec<RangeInclusive<u32>>,
    /// The protein sequences in one-letter code, the preferred one first.
    pub proteins: Vec<(ProteinStatus, String)>,
}

/// Human genes, with their MANE Select transcripts on GRCh38 and their proteins.
#[derive(Clone, Debug, Default)]
pub struct Sequences {
    /// One row per gene, ascending by id.
    ids: Column,
    symbols: StringColumn,
    /// The numeric part of each accession, or 0.
    accessions: [Column; 3],
    /// The version of each accession, or 0. Empty in format version 1.
    versions: [Column; 3],
    /// One more than the index into `CHROMOSOMES`, or 0.
    chromosomes: Column,
    is_reverse: Column,
    bounds: [Column; 2],
    /// Relative to the gene's first position, like `exon_starts`.
    cds: [Column; 2],
    exon_offsets: Column,
    protein_offsets: Column,
    /// Gene indices, sorted by the upper-case symbol and by the RefSeq accession.
    symbol_order: Column,
    refseq_order: Column,
    /// One row per exon.
    exon_starts: Column,
    exon_lens: Column,
    /// One row per protein.
    protein_statuses: Column,
    residue_offsets: Column,
    /// One row per residue: the index of its letter in the alphabet.
    residues: Column,
    /// Each located gene's chromosome number, first position and index, sorted. Not stored.
    position_order: OnceLock<Vec<(usize, i64, usize)>>,
}

impl Sequences {
    /// Compiles `genes`. Of several with one id, the first is kept.
    pub fn compile(mut genes: Vec<GeneRecord>) -> Self {
        genes.sort_by_key(|gene| gene.id);
        genes.dedup_by_key(|gene| gene.id);
        let collect = |get: &dyn Fn(&GeneRecord) -> u32| Column::from_iter(genes.iter().map(get));
        let get_accession = |gene: &GeneRecord, index: usize| {
            parse_accession(&gene.accessions[index], ACCESSION_PREFIXES[index]).unwrap_or(0)
        };
        let mut symbol_order = Vec::from_iter(0..genes.len() as u32);
        let mut refseq_order = symbol_order.clone();
        symbol_order.sort_by_cached_key(|&index| genes[index as usize].symbol.to_ascii_uppercase());
        refseq_order.retain(|&index| get_accession(&genes[index as usize], 0) > 0);
        refseq_order.sort_by_key(|&index| get_accession(&genes[index as usize], 0));
        let exons = genes.iter().flat_map(|gene| gene.exons.iter().map(move |exon| (gene, exon)));
        let proteins = genes.iter().flat_map(|gene| &gene.proteins);
        let letters = proteins.clone().flat_map(|(_, sequence)| sequence.bytes());
        Self {
            ids: collect(&|gene| gene.id),
            symbols: StringColumn::new(&Vec::from_iter(genes.iter().map(|gene| &*gene.symbol))),
            accessions: [0, 1, 2].map(|index| collect(&|gene| get_accession(gene, index))),
            versions: [0, 1, 2].map(|index| {
                let parse_version = |name: &str| name.split_once('.')?.1.parse().ok();
                collect(&|gene| parse_version(&gene.accessions[index]).unwrap_or(0))
            }),
            chromosomes: collect(&|gene| {
                let index = CHROMOSOMES.iter().position(|&known| known == gene.chromosome);
                index.map_or(0, |index| index as u32 + 1)
            }),
            is_reverse: collect(&|gene| gene.is_reverse.into()),
            bounds: [0, 1].map(|end| collect(&|gene| gene.bounds[end])),
            cds: [0, 1].map(|end| collect(&|gene| gene.cds[end].saturating_sub(gene.bounds[0]))),
            exon_offsets: Column::from_lens(genes.iter().map(|gene| gene.exons.len())),
            protein_offsets: Column::from_lens(genes.iter().map(|gene| gene.proteins.len())),
            symbol_order: symbol_order.into_iter().collect(),
            refseq_order: refseq_order.into_iter().collect(),
            exon_starts: Column::from_iter(
                exons.clone().map(|(gene, exon)| exon.start().wrapping_sub(gene.bounds[0])),
            ),
            exon_lens: exons.map(|(_, exon)| exon.end().saturating_sub(*exon.start())).collect(),
            protein_statuses: proteins.clone().map(|&(status, _)| status as u32).collect(),
            residue_offsets: Column::from_lens(proteins.map(|(_, sequence)| sequence.len())),
            residues: letters.map(|letter| u32::from(letter % 32)).collect(),
            position_order: OnceLock::new(),
        }
    }

    /// Returns the gene with this NCBI Gene `id`.
    pub fn get_gene(&self, id: u32) -> Option<Gene<'_>> {
        self.ids.find_range(id, |id| id).next().map(|index| Gene { table: self, index })
    }

    /// Returns the gene with this official `symbol`, in any case.
    pub fn find_by_symbol(&self, symbol: &str) -> Option<Gene<'_>> {
        let get_key = |index| self.symbols.get(index as usize).to_ascii_uppercase();
        let row = self.symbol_order.find_range(symbol.to_ascii_uppercase(), get_key).next()?;
        Some(Gene { table: self, index: self.symbol_order.get_index(row) })
    }

    /// Returns the gene whose MANE Select transcript has this RefSeq `accession`, in any version.
    pub fn find_by_transcript(&self, accession: &str) -> Option<Gene<'_>> {
        let number = parse_accession(accession, ACCESSION_PREFIXES[0])?;
        let get_key = |index| self.accessions[0].get(index as usize);
        let row = self.refseq_order.find_range(number, get_key).next()?;
        Some(Gene { table: self, index: self.refseq_order.get_index(row) })
    }

    /// Returns the coding genes that contain `position` on the GRCh38 `chromosome` accession.
    pub fn find_by_position(&self, chromosome: &str, position: i64) -> Vec<Gene<'_>> {
        let Some(number) = CHROMOSOMES.iter().position(|&known| known == chromosome) else {
            return Vec::new();
        };
        let order = self.position_order.get_or_init(|| {
            let rows = (0..self.ids.len()).map(|index| {
                (self.chromosomes.get_index(index), self.bounds[0].get(index).into(), index)
            });
            let mut rows = Vec::from_iter(rows.filter(|&(chromosome, ..)| chromosome > 0));
            rows.sort_unstable();
            rows
        });
        let [start, end] = [position.saturating_sub(MAX_GENE_LEN), position].map(|bound| {
            order.partition_point(|&(chromosome, first, _)| {
                (chromosome, first) <= (number + 1, bound)
            })
        });
        let genes = order[start..end].iter().map(|&(.., index)| Gene { table: self, index });
        genes.filter(|gene| gene.contains(position)).collect()
    }

    fn list_columns(&mut self, has_versions: bool) -> Layout<'_> {
        let mut numbers = vec![
            &mut self.ids,
            &mut self.chromosomes,
            &mut self.is_reverse,
            &mut self.exon_offsets,
            &mut self.protein_offsets,
            &mut self.symbol_order,
            &mut self.refseq_order,
            &mut self.exon_starts,
            &mut self.exon_lens,
            &mut self.protein_statuses,
            &mut self.residue_offsets,
            &mut self.residues,
        ];
        numbers.extend(self.accessions.iter_mut().chain(&mut self.bounds).chain(&mut self.cds));
        numbers.extend(self.versions.iter_mut().filter(|_| has_versions));
        Layout { strings: vec![&mut self.symbols], numbers }
    }
}

impl Model for Sequences {
    const FORMAT: Format = Format { kind: "sequences", version: 2 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        self.clone().list_columns(true).encode()
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let mut sequences = Self::default();
        match file.version() {
            version @ (1 | 2) => {
                sequences.list_columns(version > 1).decode(file).and(Ok(sequences))
            }
            version => Err(Self::FORMAT.reject_version(version)),
        }
    }
}

/// Returns 249 for `NM_000249.4` and the `prefix` `NM_`.
fn parse_accession(accession: &str, prefix: &str) -> Option<u32> {
    accession.strip_prefix(prefix)?.split('.').next()?.parse().ok().filter(|&number| number > 0)
}

/// A human gene in a [`Sequences`] table.
#[derive(Clone, Copy)]
pub struct Gene<'a> {
    table: &'a Sequences,
    index: usize,
}

impl<'a> Gene<'a> {
    /// Its NCBI Gene id.
    pub fn id(self) -> u32 {
        self.table.ids.get(self.index)
    }

    /// Its official symbol.
    pub fn symbol(self) -> &'a str {
        self.table.symbols.get(self.index)
    }

    /// The accession of its GRCh38 chromosome, such as `NC_000007.14`.
    pub fn chromosome(self) -> Option<&'static str> {
        CHROMOSOMES.get(self.table.chromosomes.get_index(self.index).checked_sub(1)?).copied()
    }

    /// Whether it is in the mitochondrial genome.
    pub fn is_mitochondrial(self) -> bool {
        self.chromosome() == Some(MITOCHONDRIAL_GENOME)
    }

    /// Whether it contains this `position` of its chromosome.
    pub fn contains(self, position: i64) -> bool {
        let [start, end] = self.table.bounds.each_ref().map(|bound| bound.get(self.index).into());
        (start..=end).contains(&position)
    }

    /// Whether `accession`, in any version, is its MANE Select transcript or protein.
    pub fn has_accession(self, accession: &str) -> bool {
        ACCESSION_PREFIXES.iter().zip(&self.table.accessions).any(|(prefix, numbers)| {
            parse_accession(accession, prefix) == Some(numbers.get(self.index))
        })
    }

    /// Returns the RefSeq accession of its MANE Select transcript, such as `NM_004985.5`.
    pub fn format_transcript_accession(self) -> Option<String> {
        self.format_accession(0)
    }

    /// Returns the RefSeq accession of its MANE Select protein, such as `NP_004976.2`.
    pub fn format_protein_accession(self) -> Option<String> {
        self.format_accession(2)
    }

    fn format_accession(self, column: usize) -> Option<String> {
        let Sequences { accessions, versions, .. } = self.table;
        let (number, version) =
            (accessions[column].get(self.index), versions[column].get(self.index));
        // RefSeq numbers have 6 or 9 digits.
        let width = if number < 1_000_000 { 6 } else { 9 };
        (number > 0 && version > 0)
            .then(|| format!("{}{number:0width$}.{version}", ACCESSION_PREFIXES[column]))
    }

    /// Returns the exon structure of its MANE Select transcript, if the table has it.
    pub fn get_transcript(self) -> Option<Transcript> {
        let Self { table, index } = self;
        let origin = table.bounds[0].get(index);
        let exons = table.exon_offsets.get_range(index, table.exon_starts.len()).map(|exon| {
            let start = origin.wrapping_add(table.exon_starts.get(exon));
            start..=start.saturating_add(table.exon_lens.get(exon))
        });
        let [start, end] = table.cds.each_ref().map(|cds| origin.saturating_add(cds.get(index)));
        Transcript::new(exons, start..=end, table.is_reverse.get(index) == 1)
    }

    /// Returns its proteins, the preferred one first.
    pub fn list_proteins(self) -> impl Iterator<Item = Protein<'a>> {
        let Self { table, index } = self;
        table.protein_offsets.get_range(index, table.protein_statuses.len()).map(|protein| {
            let status = match table.protein_statuses.get(protein) {
                2 => ProteinStatus::Exact,
                1 => ProteinStatus::SameLength,
                _ => ProteinStatus::Other,
            };
            let range = table.residue_offsets.get_range(protein, table.residues.len());
            Protein { status, residues: &table.residues, range }
        })
    }

    /// Returns its preferred protein.
    pub fn get_protein(self) -> Option<Protein<'a>> {
        self.list_proteins().next()
    }
}

impl PartialEq for Gene<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Gene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gene").field(&self.id()).field(&self.symbol()).finish()
    }
}

/// A protein sequence in a [`Sequences`] table.
#[derive(Clone, Debug)]
pub struct Protein<'a> {
    /// How it relates to the MANE Select protein.
    pub status: ProteinStatus,
    residues: &'a Column,
    range: Range<usize>,
}

impl Protein<'_> {
    /// The number of residues, without the stop.
    pub fn residue_count(&self) -> i64 {
        self.range.len() as i64
    }

    /// Returns the residue at the 1-based `position`, and the stop after the last residue. Returns
    /// `None` beyond that, and where the sequence has an unknown residue.
    pub fn get_residue(&self, position: i64) -> Option<AminoAcid> {
        let index = usize::try_from(position).ok()?.checked_sub(1)?;
        if index >= self.range.len() {
            return (index == self.range.len()).then_some(AminoAcid::Ter);
        }
        match char::from(b'@' | self.residues.get(self.range.start + index) as u8) {
            'U' => Some(AminoAcid::Sec),
            'X' => None,
            letter => AminoAcid::from_letter(letter),
        }
    }
}
