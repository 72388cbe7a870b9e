//! Counts the links in saved results that violate an invariant of entity linking.
//!
//! ```text
//! genolit extract papers.jsonl.gz -o results.jsonl
//! cargo run --release -p genolit-experiments --example link_invariants -- results.jsonl
//! ```
//!
//! It compares the links with the built-in vocabularies, and shares no code with the linker's rules.
//! For each invariant it prints the number of violations, counting a name once for each paper, and
//! the most frequent ones. Its tests check invented abstracts.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use genolit::formats::{ReadOptions, Reader};
use genolit::lexicon::{Case, Entry, Key, Lexicon, Role};
use genolit::stages::linking;
use genolit::{Document, Kind, Link, Mention, Models};

const EXAMPLE_COUNT: usize = 12;
/// A key of up to this length matches by chance.
const MAX_ACRONYM_LEN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Invariant {
    /// The preferred name of a disease or chemical links to its own entry.
    PreferredName,
    /// The MeSH id on a link is its Mondo term's equivalent or a heading above it.
    ConsistentIds,
    /// A name does not link to an entry with another number or letter, unless it is its synonym.
    SameDesignator,
    /// A defined short form has the id of its long form.
    Abbreviation,
    /// A Mondo term has one primary id in all papers.
    OneIdPerDisease,
    /// An id has a known prefix, and fits that prefix's pattern in the Bioregistry.
    IdPattern,
}

struct Checker {
    lexicon: Lexicon,
    /// For each invariant, the number of papers with each violation.
    violations: BTreeMap<Invariant, BTreeMap<String, usize>>,
    /// For each Mondo id, the number of papers with each primary id.
    primary_ids: BTreeMap<String, BTreeMap<String, usize>>,
}

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a file of saved results")?;
    let mut checker = Checker::new()?;
    for doc in Reader::open(path, ReadOptions::default())?.with_saved_sentences() {
        checker.check_document(&doc?);
    }
    for (invariant, violations) in checker.finish() {
        println!("{invariant:?}: {}", violations.values().sum::<usize>());
        let mut violations = Vec::from_iter(violations);
        violations.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        for (description, count) in violations.iter().take(EXAMPLE_COUNT) {
            println!("{count:7}  {description}");
        }
    }
    Ok(())
}

impl Checker {
    fn new() -> Result<Self> {
        let models = Models::built_in();
        let lexicon = linking::extend_lexicon(linking::lexicon(&models)?, &models)?;
        Ok(Self { lexicon, violations: BTreeMap::new(), primary_ids: BTreeMap::new() })
    }

    fn check_document(&mut self, doc: &Document) {
        let (mut violations, mut primary_ids) = (BTreeSet::new(), BTreeSet::new());
        for mention in doc.mentions() {
            let name = &doc.text()[mention.span];
            let mut add = |invariant, is_violated: bool| {
                let ids = || Vec::from_iter(mention.ids()).join(" ");
                violations.extend(is_violated.then(|| (invariant, format!("{name}: {}", ids()))));
            };
            add(Invariant::IdPattern, !mention.ids().all(has_valid_pattern));
            add(Invariant::Abbreviation, differs_from_long_form(doc, mention));
            let is_term = mention.is(Kind::Disease) || mention.is(Kind::Chemical);
            let is_defined = doc.abbreviations().iter().any(|it| doc.text()[it.short] == *name);
            if is_term && !is_defined {
                add(Invariant::PreferredName, self.lacks_own_entry(name, mention));
            }
            for link in mention.links.iter().filter(|_| is_term) {
                add(Invariant::ConsistentIds, self.has_contradicting_ids(link));
                // The numbers in a chemical's code name are not the locants of its systematic name.
                if !is_defined && mention.links.len() == 1 && mention.is(Kind::Disease) {
                    add(Invariant::SameDesignator, self.has_other_designator(name, link));
                }
                primary_ids.extend(find_id(link, "MONDO:").map(|term_id| (term_id, &link.id)));
            }
        }
        for (invariant, description) in violations {
            *self.violations.entry(invariant).or_default().entry(description).or_default() += 1;
        }
        for (term_id, id) in primary_ids {
            *self.primary_ids.entry(term_id.into()).or_default().entry(id.clone()).or_default() +=
                1;
        }
    }

    /// Returns the violations. Of a disease's several ids, all but the most frequent count.
    fn finish(mut self) -> BTreeMap<Invariant, BTreeMap<String, usize>> {
        for (term_id, counts) in self.primary_ids.iter().filter(|(_, counts)| counts.len() > 1) {
            let minority = counts.values().sum::<usize>() - counts.values().max().unwrap_or(&0);
            let name = self.lexicon.find(term_id).map_or("", Entry::name);
            let violations = self.violations.entry(Invariant::OneIdPerDisease).or_default();
            violations.insert(format!("{name}: {counts:?}"), minority);
        }
        self.violations
    }

    fn lacks_own_entry(&self, name: &str, mention: &Mention) -> bool {
        let key = Key::new(name);
        let hits = self.lexicon.lookup(name).into_iter().filter(|hit| {
            hit.role == Role::Preferred
                && mention.is(hit.entry.kind())
                && hit.agrees_with(Case::of(name))
                && Key::new(hit.entry.name()).as_str() == key.as_str()
        });
        let entries = Vec::from_iter(hits.map(|hit| hit.entry));
        let is_linked = |entry: &Entry| {
            mention.ids().any(|id| entry.has_id(id) || entry.xrefs().any(|xref| xref == id))
        };
        key.as_str().len() > MAX_ACRONYM_LEN
            && !entries.is_empty()
            && !entries.iter().any(is_linked)
            && !self.has_duplicate_record(name, &entries, mention)
    }

    /// MeSH has several supplementary records for some rare diseases. Returns whether `entries` are
    /// such records, and `mention` has another one whose disease also lists `name`.
    fn has_duplicate_record(&self, name: &str, entries: &[Entry], mention: &Mention) -> bool {
        let is_supplementary = |entry: &Entry| {
            entry.kind() == Kind::Disease
                && entry.prefix() == "MESH:"
                && entry.local_id().starts_with('C')
        };
        let record = mention.ids().next().and_then(|id| self.lexicon.find(id));
        let mut hits = self.lexicon.lookup(name).into_iter();
        entries.iter().all(is_supplementary)
            && record.as_ref().is_some_and(is_supplementary)
            && hits.any(|hit| mention.ids().any(|id| hit.entry.has_id(id)))
    }

    /// A heading contradicts a term if Mondo equates it with a term that is not above that one, and
    /// MeSH does not list the term's name under it.
    fn has_contradicting_ids(&self, link: &Link) -> bool {
        let find_entry = |prefix| self.lexicon.find(find_id(link, prefix)?);
        let Some((heading, term)) = find_entry("MESH:").zip(find_entry("MONDO:")) else {
            return false;
        };
        let (mut pending, mut seen) = (vec![term], BTreeSet::new());
        while let Some(entry) = pending.pop() {
            if entry.place() == heading.place() || entry.xrefs().any(|id| heading.has_id(id)) {
                return false;
            }
            let parents = entry.parents().filter(|&id| seen.insert(id));
            pending.extend(parents.filter_map(|id| self.lexicon.find(id)));
        }
        heading.xrefs().any(|id| id.starts_with("MONDO:"))
            && !self.is_synonym(term.name(), &heading.id())
            && !self.is_synonym(heading.name(), &term.id())
    }

    fn has_other_designator(&self, name: &str, link: &Link) -> bool {
        let list_designators = |name: &str| {
            let key = Key::new(name);
            let is_designator = |word: &&str| word.len() == 1 || word.parse::<u32>().is_ok();
            BTreeSet::from_iter(key.words().filter(is_designator).map(String::from))
        };
        let [own, other] = [name, link.name.as_deref().unwrap_or_default()].map(list_designators);
        let mut ids = std::iter::once(&link.id).chain(&link.equivalents);
        !own.is_empty()
            && !other.is_empty()
            && own.is_disjoint(&other)
            && !ids.any(|id| self.is_synonym(name, id))
    }

    fn is_synonym(&self, name: &str, id: &str) -> bool {
        self.lexicon.lookup(name).iter().any(|hit| hit.entry.has_id(id))
    }
}

fn find_id<'a>(link: &'a Link, prefix: &str) -> Option<&'a str> {
    let mut ids = std::iter::once(&link.id).chain(&link.equivalents);
    ids.find(|id| id.starts_with(prefix)).map(String::as_str)
}

/// Whether `mention` is a defined short form whose long form is a mention of the same type with
/// other ids. Orthologs count as one gene, since the species may change between sentences.
fn differs_from_long_form(doc: &Document, mention: &Mention) -> bool {
    let name = &doc.text()[mention.span];
    let definition = doc.abbreviations().iter().find(|it| doc.text()[it.short] == *name);
    let long_form = definition.and_then(|definition| {
        doc.mentions().iter().find(|it| it.span == definition.long && it.label == mention.label)
    });
    let list_ids = |mention: &Mention| {
        BTreeSet::from_iter(mention.links.iter().map(|link| {
            match &link.orthology {
                Some(orthology) => orthology.human_name.as_ref().or(link.name.as_ref()).cloned(),
                None if link.id.starts_with("NCBIGene:") => link.name.clone(),
                None => Some(link.id.clone()),
            }
            .map(|name| name.to_uppercase())
        }))
    };
    long_form.is_some_and(|long_form| list_ids(long_form) != list_ids(mention))
}

fn has_valid_pattern(id: &str) -> bool {
    let has_digits = |text: &str, lens: std::ops::RangeInclusive<usize>| {
        lens.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    match id.split_once(':').unwrap_or_default() {
        ("NCBIGene" | "NCBITaxon" | "DOID", number) => has_digits(number, 1..=12),
        ("HGNC", number) => has_digits(number, 1..=5),
        ("MONDO" | "HP", number) => has_digits(number, 7..=7),
        ("OMIM" | "OMIMPS", number) => has_digits(number, 6..=6),
        ("MESH", id) => id.strip_prefix(['C', 'D']).is_some_and(|it| has_digits(it, 6..=9)),
        ("dbSNP", id) => id.strip_prefix("rs").is_some_and(|it| has_digits(it, 1..=12)),
        // The Bioregistry has no pattern for it. A name needs a versioned reference sequence.
        ("hgvs", name) => name.split_once(':').is_some_and(|(accession, change)| {
            accession.contains('.') && genolit::variant::parse(change).is_some()
        }),
        ("Cellosaurus", id) => id.strip_prefix("CVCL_").is_some_and(|code| {
            code.len() == 4 && code.bytes().all(|it| it.is_ascii_digit() || it.is_ascii_uppercase())
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use genolit::stages::linking::LinkingOptions;
    use genolit::{Pipeline, Span};

    use super::*;

    /// Invented abstracts.
    const ABSTRACTS: [&str; 8] = [
        "SCN1A variants cause Dravet syndrome (DS). Children with DS have prolonged seizures.",
        "Trisomy 21 causes Down syndrome (DS). Severe myoclonic epilepsy of infancy is rare in DS.",
        "We followed adults with chronic hepatitis C infection or chronic hepatitis B.",
        "Biallelic RFC1 expansions cause CANVAS. Patients with CANVAS syndrome cough.",
        "Cerebellar ataxia, neuropathy, and vestibular areflexia syndrome (CANVAS) starts late.",
        "HeLa cells were starved of glutamine, and given glutamic acid and carvedilol.",
        "Germline mutations in MLH1 cause Lynch syndrome, and not type 2 diabetes.",
        "Rats with spinocerebellar ataxia type 3 had more tumor necrosis factor (TNF).",
    ];

    #[test]
    fn the_built_in_linker_keeps_every_invariant() {
        let (pipeline, mut checker) = (Pipeline::pretrained().unwrap(), Checker::new().unwrap());
        for text in ABSTRACTS {
            let doc = pipeline.run(text).unwrap();
            assert!(doc.mentions().iter().any(|mention| !mention.links.is_empty()), "{text}");
            checker.check_document(&doc);
        }
        assert_eq!(checker.finish(), BTreeMap::new());
    }

    #[test]
    fn a_sample_of_preferred_names_links_to_their_own_entries() {
        const SAMPLE_STEP: usize = 197;
        let linker = linking::linker(&Models::built_in(), &LinkingOptions::default()).unwrap();
        let checker = Checker::new().unwrap();
        let entries = checker.lexicon.entries().step_by(SAMPLE_STEP);
        let mut count = 0;
        for entry in entries.filter(|it| matches!(it.kind(), Kind::Disease | Kind::Chemical)) {
            let mut mention = Mention::new(Span::default(), entry.kind());
            mention.links = linker.link(entry.name(), entry.kind(), "");
            assert!(!checker.lacks_own_entry(entry.name(), &mention), "{entry:?}: {mention:?}");
            count += 1;
        }
        assert!(count > 500, "{count}");
    }

    #[test]
    fn a_name_does_not_get_the_id_of_something_that_it_differs_from() {
        let linker = linking::linker(&Models::built_in(), &LinkingOptions::default()).unwrap();
        for (name, kind, context, wrong_name) in [
            ("non-Burkitt lymphoma", Kind::Disease, "", "Burkitt"),
            ("factor XIV deficiency", Kind::Disease, "", "factor X "),
            ("hyperkeratosis", Kind::Disease, "", "epidermolytic"),
            ("pax6", Kind::Gene, "Zebrafish pax6 is expressed in the eye.", "pax10"),
            ("Has2", Kind::Gene, "Naked mole rat Has2 makes hyaluronan.", "Has2"),
            (
                "yeast",
                Kind::Species,
                "Candida albicans is a yeast that infects people.",
                "cerevisiae",
            ),
            ("Iba1", Kind::Gene, "Microglia of mice were stained for Iba1.", "Iba1"),
            ("sensorineural hearing loss", Kind::Disease, "", "X-linked"),
            ("mitral regurgitation", Kind::Disease, "", "congenital"),
            ("spinocerebellar ataxia-6", Kind::Disease, "", "autosomal dominant"),
            ("blood loss", Kind::Disease, "Blood loss was greater after surgery.", "Postpartum"),
            ("HbS", Kind::Gene, "HbS polymerizes in sickle cells.", "PAX1"),
            ("cytochrome P450 2D6", Kind::Gene, "", "LOC"),
            ("α-Gal", Kind::Gene, "GLA mutations reduce α-Gal activity.", "GGTA1"),
        ] {
            let links = linker.link(name, kind, context);
            let mut names = links.iter().filter_map(|link| link.name.as_deref());
            assert!(!names.any(|name| name.contains(wrong_name)), "{name}: {links:?}");
        }
    }

    #[test]
    fn detects_each_kind_of_violation() {
        let mut checker = Checker::new().unwrap();
        for (name, ids) in [
            ("Dravet syndrome", &["MESH:D004314", "MONDO:0100135"][..]),
            ("Dravet syndrome", &["MONDO:0100135"]),
            ("Lynch syndrome", &["OMIM:PS120435"]),
            ("chronic hepatitis C infection", &["MESH:D019694"]),
        ] {
            let mut mention = Mention::new(Span::new(0, name.len()), Kind::Disease);
            mention.links.push(Link {
                name: checker.lexicon.find(ids[0]).map(|entry| entry.name().into()),
                equivalents: ids[1..].iter().map(ToString::to_string).collect(),
                ..Link::new(ids[0])
            });
            let mut doc = Document::new("1", name);
            doc.set_mentions(vec![mention]).unwrap();
            checker.check_document(&doc);
        }
        use Invariant::{ConsistentIds, IdPattern, OneIdPerDisease, PreferredName, SameDesignator};
        let expected = [PreferredName, ConsistentIds, SameDesignator, OneIdPerDisease, IdPattern];
        assert_eq!(Vec::from_iter(checker.finish().into_keys()), expected);
    }
}
