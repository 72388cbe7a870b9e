//! Variant coreference: tunable rules that group the mentions of one variant.

use genolit_core::{Document, Kind, Mention, Span};
use genolit_variant::{GeneEvidence, Reference};
use rustc_hash::FxHashMap;

use super::decision::SelectedGene;
use super::genes::GeneIndex;
use crate::text::spans::get_text;
use crate::text::word_lists::{VARIANT_CONNECTIVES, VARIANT_FILLERS};

const MAX_GAP_TOKENS: usize = 9;

/// The level at which a mention describes a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Dna,
    Protein,
    DbSnp,
}

impl Level {
    const ALL: [Self; 3] = [Self::Dna, Self::Protein, Self::DbSnp];

    pub fn from_mention(mention: &Mention) -> Option<Self> {
        let details = mention.variant.as_deref().filter(|details| details.change.is_some());
        match details.map(|details| details.hgvs.as_deref()) {
            Some(Some(hgvs)) if hgvs.starts_with("p.") => Some(Self::Protein),
            Some(_) => Some(Self::Dna),
            None => mention.links.first().map(|_| Self::DbSnp),
        }
    }
}

/// The type of the text between two consecutive variant mentions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// It marks coreference: a bracket, "resulting in".
    Equating,
    /// A comma or slash, which also separates list items.
    Neutral,
    Separating,
}

/// A union-find structure over a document's variant mentions.
pub(crate) struct VariantGroups {
    /// The mention index of each node.
    mention_indices: Vec<usize>,
    parents: Vec<usize>,
    /// For each root, one node of its group at each [`Level`].
    nodes_by_level: Vec<[Option<usize>; 3]>,
}

impl VariantGroups {
    /// Merges mentions with equal normal forms, and adjacent mentions that the text equates.
    pub fn new(doc: &Document, mentions: &[Mention], genes: &GeneIndex) -> Self {
        let mention_indices =
            Vec::from_iter((0..mentions.len()).filter(|&index| mentions[index].is(Kind::Variant)));
        let nodes_by_level =
            Vec::from_iter(mention_indices.iter().enumerate().map(|(node, &index)| {
                Level::ALL.map(|level| {
                    (Level::from_mention(&mentions[index]) == Some(level)).then_some(node)
                })
            }));
        let parents = (0..mention_indices.len()).collect();
        let mut groups = Self { mention_indices, parents, nodes_by_level };
        groups.merge_equal_forms(doc, mentions, genes);
        groups.merge_adjacent(doc, mentions);
        groups
    }

    /// Returns the mention indices of each group, in order of first mention.
    pub fn list_groups(&mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.parents.len()];
        for node in 0..self.parents.len() {
            groups[self.find_root(node)].push(self.mention_indices[node]);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }

    fn find_root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    /// The earliest node of a group is its root.
    fn merge(&mut self, left: usize, right: usize) {
        let (left, right) = (self.find_root(left), self.find_root(right));
        let (root, child) = (left.min(right), left.max(right));
        self.parents[child] = root;
        let nodes = &mut self.nodes_by_level;
        nodes[root] = std::array::from_fn(|level| nodes[root][level].or(nodes[child][level]));
    }

    /// Merges two groups unless both have a mention at one level. `allows_two_dna` exempts the DNA
    /// level, which has several numbering schemes.
    fn merge_if_compatible(&mut self, left: usize, right: usize, allows_two_dna: bool) {
        let roots = [left, right].map(|node| self.find_root(node));
        let is_shared = |&level: &Level| {
            roots.iter().all(|&root| self.nodes_by_level[root][level as usize].is_some())
        };
        if Level::ALL
            .into_iter()
            .filter(is_shared)
            .all(|level| allows_two_dna && level == Level::Dna)
        {
            self.merge(left, right);
        }
    }

    /// Merges each "G12D" with the previous one, unless they are attached to different genes.
    fn merge_equal_forms(&mut self, doc: &Document, mentions: &[Mention], genes: &GeneIndex) {
        let mut latest_by_form: FxHashMap<&str, (usize, Option<usize>)> = FxHashMap::default();
        let mut first_by_gene: FxHashMap<(&str, usize), usize> = FxHashMap::default();
        for node in 0..self.parents.len() {
            let mention = &mentions[self.mention_indices[node]];
            let id = mention.links.first().map(|link| link.id.as_str());
            let form = get_change(mention).or(id).unwrap_or(get_text(doc, mention.span));
            let attached_gene = genes.find_attached_gene(mention.span).filter(|_| id.is_none());
            let (previous, previous_gene) =
                latest_by_form.get(form).copied().unwrap_or((node, None));
            let gene = attached_gene.or(previous_gene);
            let antecedent =
                if previous_gene.is_none() || gene == previous_gene { previous } else { node };
            let antecedent = gene.map_or(antecedent, |gene| {
                *first_by_gene.entry((form, gene)).or_insert(antecedent)
            });
            self.merge(node, antecedent);
            latest_by_form.insert(form, (node, gene));
        }
    }

    /// Merges the mentions in phrases such as "c.1799T>A (p.V600E, rs113488022)".
    fn merge_adjacent(&mut self, doc: &Document, mentions: &[Mention]) {
        let variants = Vec::from_iter(self.mention_indices.iter().map(|&index| &mentions[index]));
        let gaps = Vec::from_iter(
            variants.array_windows().map(|[left, right]| classify_gap(doc, left.span, right.span)),
        );
        let mut start = 0;
        for run in gaps.split(|&gap| gap == Gap::Separating).take(variants.len()) {
            let members = &variants[start..=start + run.len()];
            let is_one_variant = has_distinct_levels(members)
                && (run.contains(&Gap::Equating)
                    || is_bracketed(doc, members[0].span.cover(members[run.len()].span)));
            for (node, &gap) in (start..).zip(run) {
                let (left, right) = (variants[node], variants[node + 1]);
                let is_alias = gap == Gap::Equating && is_bracketed(doc, right.span);
                let adds_level = Level::from_mention(left) != Level::from_mention(right);
                if is_one_variant || is_alias || (gap == Gap::Equating && adds_level) {
                    self.merge_if_compatible(node, node + 1, is_alias && !adds_level);
                }
            }
            start += run.len() + 1;
        }
    }

    /// Merges a DNA change with the only protein change at its codon in the same gene, if it can
    /// cause that change, and an allele such as "Cys326" with the only variant at its position,
    /// unless they are attached to different genes.
    /// `select_gene` returns the gene of a group of mention indices.
    pub(super) fn merge_by_position(
        &mut self,
        reference: &Reference,
        mentions: &[Mention],
        genes: &GeneIndex,
        mut select_gene: impl FnMut(&[usize]) -> Option<SelectedGene>,
    ) {
        let mut roots_by_codon: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        let mut roots_by_position: FxHashMap<u32, Vec<usize>> = FxHashMap::default();
        let mut alleles = Vec::new();
        for group in self.list_groups() {
            let root = self.mention_indices.partition_point(|&index| index < group[0]);
            let [dna, protein, _] = Level::ALL.map(|level| self.get_mention(mentions, root, level));
            let positions = [dna, protein].map(|mention| parse_first_number(get_change(mention?)?));
            for position in positions.into_iter().flatten() {
                roots_by_position.entry(position).or_default().push(root);
            }
            let codon = match (dna, protein) {
                (Some(dna), None) => compute_codon(dna),
                (None, Some(_)) => positions[1],
                _ => None,
            };
            if let Some(codon) = codon {
                roots_by_codon.entry((select_gene(&group), codon)).or_default().push(root);
            } else if self.nodes_by_level[root] == [None; 3] {
                let position = parse_allele_position(reference, genes, &mentions[group[0]]);
                alleles.extend(position.map(|position| (root, position)));
            }
        }
        let pairs =
            roots_by_codon.into_values().filter_map(|roots| <[usize; 2]>::try_from(roots).ok());
        let mut pairs = Vec::from_iter(pairs);
        pairs.retain(|&[left, right]| {
            self.can_cause(mentions, left, right) || self.can_cause(mentions, right, left)
        });
        pairs.sort_unstable();
        pairs.into_iter().for_each(|[left, right]| self.merge_if_compatible(left, right, false));
        for (allele, position) in alleles {
            let find_gene =
                |node: usize| genes.find_attached_gene(mentions[self.mention_indices[node]].span);
            if let Some(&[root]) = roots_by_position.get(&position).map(Vec::as_slice)
                && find_gene(allele).zip(find_gene(root)).is_none_or(|(left, right)| left == right)
            {
                self.merge(allele, root);
            }
        }
    }

    fn get_mention<'a>(
        &self,
        mentions: &'a [Mention],
        root: usize,
        level: Level,
    ) -> Option<&'a Mention> {
        Some(&mentions[self.mention_indices[self.nodes_by_level[root][level as usize]?]])
    }

    /// Whether the DNA change of `dna_root` can cause the protein change of `protein_root`.
    fn can_cause(&self, mentions: &[Mention], dna_root: usize, protein_root: usize) -> bool {
        let parse_variant = |root, level| {
            let details = self.get_mention(mentions, root, level)?.variant.as_ref()?;
            genolit_variant::parse(details.hgvs.as_ref().or(details.change.as_ref())?)
        };
        let changes =
            parse_variant(dna_root, Level::Dna).zip(parse_variant(protein_root, Level::Protein));
        changes.is_some_and(|(dna, protein)| dna.can_cause(&protein))
    }
}

pub(super) fn get_change(mention: &Mention) -> Option<&str> {
    mention.variant.as_ref()?.change.as_deref()
}

/// Returns the position of an `allele` such as "Cys326". The number in a size, a repeat or a common
/// name, such as "32-bp deletion", "G4C2 repeat" or "APOE4", is not a position.
fn parse_allele_position(
    reference: &Reference,
    genes: &GeneIndex,
    allele: &Mention,
) -> Option<u32> {
    let text = get_text(genes.doc, allele.span);
    let is_size = text.contains("bp") || text.contains("kb");
    let is_repeat = !allele.span.overlapping(&genes.repeats, |&repeat| repeat).is_empty();
    let is_common_name =
        GeneEvidence::new(reference, genes.doc, [allele]).find_stated_gene().is_some();
    parse_first_number(text).filter(|_| !is_size && !is_repeat && !is_common_name)
}

fn parse_first_number(text: &str) -> Option<u32> {
    let mut digit_runs = text.split(|character: char| !character.is_ascii_digit());
    digit_runs.find(|digits| !digits.is_empty())?.parse().ok()
}

/// Returns the codon number of a change in a coding sequence, or `None` in an intron or a flank.
fn compute_codon(dna: &Mention) -> Option<u32> {
    let hgvs = dna.variant.as_ref()?.hgvs.as_deref();
    let change = get_change(dna).filter(|_| hgvs.is_none_or(|hgvs| hgvs.starts_with("c.")))?;
    let is_coding =
        change.starts_with(|first: char| first.is_ascii_digit()) && !change.contains(['+', '-']);
    parse_first_number(change).filter(|_| is_coding).map(|position| position.div_ceil(3))
}

fn classify_gap(doc: &Document, left: Span, right: Span) -> Gap {
    let tokens = doc.tokens_in(left).end..doc.tokens_in(right).start;
    if tokens.len() > MAX_GAP_TOKENS || doc.sentence_at(left) != doc.sentence_at(right) {
        return Gap::Separating;
    }
    let words = Vec::from_iter(tokens.map(|token| doc.token_text(token)));
    let is_equating =
        words.is_empty() || words.iter().any(|word| VARIANT_CONNECTIVES.contains(word));
    let is_gene = |word: &str| words[0] == "(" && word.starts_with(char::is_uppercase);
    let is_filler = |word: &&str| {
        VARIANT_CONNECTIVES.contains(word) || VARIANT_FILLERS.contains(word) || is_gene(word)
    };
    match words[..] {
        _ if !words.iter().all(is_filler) => Gap::Separating,
        [")" | "]", "," | ";", "(" | "["] => Gap::Separating,
        _ if is_equating => Gap::Equating,
        ["," | ";" | "/"] => Gap::Neutral,
        _ => Gap::Separating,
    }
}

/// Whether each of `variants` has a level, and no two have the same.
fn has_distinct_levels(variants: &[&Mention]) -> bool {
    let mut is_seen = [false; 3];
    let mut levels = variants.iter().map(|variant| Level::from_mention(variant));
    levels.all(|level| {
        level.is_some_and(|level| !std::mem::replace(&mut is_seen[level as usize], true))
    })
}

fn is_bracketed(doc: &Document, span: Span) -> bool {
    let text = doc.text();
    text.get(..span.start).is_some_and(|before| before.ends_with(['(', '[']))
        && text.get(span.end..).is_some_and(|after| after.starts_with([')', ']']))
}
