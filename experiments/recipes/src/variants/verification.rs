//! Checks the model-written table of well-known variants against the independent sources.
//!
//! A name is verified if a source gives its position the row's rs number, or if papers write it
//! next to that number or to a verified name. It is also verified if it follows from a verified
//! name: by translation, by the exon table, or by a renumbering that the sources show in its gene.
//! The catalog's compiler then checks that all names of a row exchange the same bases or residues.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use genolit::Kind;
use genolit::variant::{
    Form, Gene, Location, Observation, Origin, Position, Sequences, Variant, find, parse,
};

use super::mining::Paper;
use super::sources::parse_tmvar_name;
use super::{for_each_row, parse_rs_number};
use crate::workshop::Workshop;

/// The corpora whose variant mentions have rs numbers.
const LINKED_CORPORA: [&str; 2] = ["corpora/biored/train.pubtator", "silver/pubtator3.pubtator.gz"];
/// The maximum number of bytes between two consecutive names that a paper writes together.
const MAX_GAP_BYTES: usize = 16;
/// The maximum distance in bases between ClinVar's left-aligned indel and its HGVS position, or
/// between an indel and the first residue that it changes.
const MAX_INDEL_DISTANCE: i64 = 10;

/// The part of a name that locates its variant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    RsNumber(u64),
    Base(Position),
    Residue(i64),
    StarAllele(String),
}

impl Key {
    fn from_variant(variant: &Variant) -> Option<Self> {
        Some(match variant {
            &Variant::RsNumber(number) => Self::RsNumber(number),
            Variant::Nucleotide(dna) => match dna.location {
                Location::Point(first) | Location::Range(first, _) => Self::Base(first),
                Location::Uncertain(_) => return None,
            },
            Variant::Protein(protein) => Self::Residue(protein.first.position),
            Variant::StarAllele { .. } => Self::StarAllele(variant.to_string()),
            _ => return None,
        })
    }

    /// Returns whether both count residues, and the difference of their numbers.
    fn compute_offset(&self, other: &Self) -> Option<(bool, i64)> {
        match (self, other) {
            (Self::Residue(left), Self::Residue(right)) => Some((true, left - right)),
            (Self::Base(left), Self::Base(right)) if left.origin == right.origin => {
                (left.offset == right.offset).then_some((false, left.number - right.number))
            }
            _ => None,
        }
    }
}

#[derive(Default)]
struct Evidence {
    /// The keys that a table or a corpus gives each rs number.
    keys: HashMap<u64, Vec<Key>>,
    /// The keys of the names that a paper writes together, in both orders.
    pairs: HashSet<(Key, Key)>,
    /// The results of [`Key::compute_offset`] for the names of one rs number, with their gene id.
    offsets: HashSet<(u32, (bool, i64))>,
    /// The GRCh38 position of each rs number in ClinVar.
    positions: HashMap<u64, i64>,
}

/// Fails unless each name in `table` is verified by `sources`, ClinVar or `papers`.
pub fn verify_names(
    workshop: &Workshop,
    sequences: &Sequences,
    table: &[Observation],
    sources: &[Observation],
    papers: &[Paper],
) -> Result<()> {
    let evidence = Evidence::collect(workshop, sources, papers)?;
    let mut unverified = Vec::new();
    for row in table.chunk_by(|left, right| left.rs_number == right.rs_number) {
        let Some(gene) = sequences.get_gene(row[0].gene_id) else { continue };
        let mut names = Vec::from_iter(row.iter().flat_map(|it| &it.names));
        let number = row[0].rs_number.map_or(0, u64::from);
        let mut verified = evidence.keys.get(&number).cloned().unwrap_or_default();
        // Without an rs number, the first name claims only to fit the gene, which its reader checks.
        verified.extend(match number {
            0 => names.first().and_then(|name| Key::from_variant(name)),
            _ => Some(Key::RsNumber(number)),
        });
        while let Some(index) = names.iter().position(|name| {
            let key = Key::from_variant(name);
            key.is_some_and(|key| verified.iter().any(|it| evidence.joins(gene, it, &key)))
        }) {
            verified.extend(Key::from_variant(names.remove(index)));
        }
        unverified.extend(names.iter().map(|name| format!("{} {name}", gene.symbol())));
    }
    ensure!(unverified.is_empty(), "no source verifies {}", unverified.join(", "));
    Ok(())
}

impl Evidence {
    fn collect(workshop: &Workshop, sources: &[Observation], papers: &[Paper]) -> Result<Self> {
        let mut evidence = Self::default();
        let mut keys_by_rs_number: HashMap<_, Vec<Key>> = HashMap::new();
        for Observation { gene_id, rs_number, names, .. } in sources {
            let Some(number) = rs_number.map(u64::from) else { continue };
            let known = keys_by_rs_number.entry((*gene_id, number)).or_default();
            for key in names.iter().filter_map(Key::from_variant) {
                let offsets = known.iter().filter_map(|other| key.compute_offset(other));
                evidence.offsets.extend(offsets.map(|(level, it)| (*gene_id, (level, it.abs()))));
                evidence.keys.entry(number).or_default().push(key.clone());
                known.push(key);
            }
        }
        let mut add_name = |rs_number: &str, name: Option<Variant>| {
            let (number, key) = parse_rs_number(rs_number).zip(Key::from_variant(&name?))?;
            evidence.keys.entry(number.into()).or_default().push(key);
            Some(())
        };
        // `sources` lacks the rows that tmVar files under an unnamed gene.
        for_each_row(workshop, "reference/variant-rs.tsv.gz", |[name, rs_number]| {
            add_name(rs_number, parse_tmvar_name(name))
        })?;
        for_each_row(workshop, "reference/uniprot-variants.tsv.gz", |fields: [&str; 10]| {
            let [.., rs_number, _, _, note] = fields;
            // Its notes write "ApoE4" for APOE*4.
            let alleles = find(&note.replace("ApoE", "APOE*")).into_iter();
            alleles
                .filter(|it| it.form == Form::StarAllele)
                .try_for_each(|it| add_name(rs_number, it.variant))
        })?;
        for corpus in LINKED_CORPORA {
            for doc in genolit::formats::read_all(workshop.data.join(corpus))? {
                for mention in doc.mentions().iter().filter(|mention| mention.is(Kind::Variant)) {
                    let name = || parse(&doc.text()[mention.span]);
                    mention
                        .ids()
                        .for_each(|id| _ = add_name(id.trim_start_matches("dbSNP:"), name()));
                }
            }
        }
        for [left, right] in papers.iter().flat_map(|paper| paper.matches.array_windows()) {
            let keys = [left, right].map(|found| Key::from_variant(found.variant.as_ref()?));
            if let [Some(left_key), Some(right_key)] = keys
                && right.span.start - left.span.end <= MAX_GAP_BYTES
            {
                evidence.pairs.insert((left_key.clone(), right_key.clone()));
                evidence.pairs.insert((right_key, left_key));
            }
        }
        for_each_row(workshop, "reference/clinvar-pathogenic-rs.tsv.gz", |fields| {
            let [_, _, position, _, _, rs_number] = fields;
            evidence.positions.insert(parse_rs_number(rs_number)?.into(), position.parse().ok()?)
        })?;
        Ok(evidence)
    }

    /// Whether `key` denotes the variant of the `verified` key in `gene`.
    fn joins(&self, gene: Gene, verified: &Key, key: &Key) -> bool {
        let is_derived = match (verified, key) {
            (Key::RsNumber(number), &Key::Base(position)) => {
                let mapped = gene.get_transcript().and_then(|it| it.map_to_chromosome(position));
                let positions = mapped.zip(self.positions.get(number));
                positions.is_some_and(|(own, known)| (own - known).abs() <= MAX_INDEL_DISTANCE)
            }
            (Key::Base(base), Key::Residue(residue)) | (Key::Residue(residue), Key::Base(base)) => {
                // tmVar also files protein changes such as A946T under DNA.
                let is_same_codon = (base.number - 3 * residue).abs() <= MAX_INDEL_DISTANCE;
                base.offset == 0 && (is_same_codon || base.number == *residue)
            }
            // Legacy names also write a dash for the plus sign.
            (&Key::Base(coding), Key::Base(legacy)) if legacy.origin == Origin::Intron => {
                [legacy.offset, -legacy.offset].into_iter().any(|offset| {
                    let transcript = gene.get_transcript();
                    transcript.and_then(|it| it.locate_in_intron(legacy.number, offset))
                        == Some(coding)
                })
            }
            _ => key.compute_offset(verified).is_some_and(|(level, offset)| {
                offset == 0 || self.offsets.contains(&(gene.id(), (level, offset.abs())))
            }),
        };
        verified == key || is_derived || self.pairs.contains(&(verified.clone(), key.clone()))
    }
}
