// Finds findings by their names, their ids and the spellings that the report's papers use for them.

const AMINO_ACID_LETTERS = "arndcqeghilkmfpstwyvx*";
const AMINO_ACID_CODES =
  "ala arg asn asp cys gln glu gly his ile leu lys met phe pro ser thr trp tyr val ter ter".split(" ");

let idsBySpelling;

/** Returns the ids that some paper writes as `spelling`, which is in lower case. */
function findIdsBySpelling(spelling) {
  if (!idsBySpelling) {
    idsBySpelling = new Map();
    for (const [id, spellings] of papers.flatMap((paper) => Array.from(paper.spellings))) {
      // These ids hold only within their paper.
      if (/^(#|T\d+$|Variant:)/.test(id)) continue;
      for (const text of spellings) idsBySpelling.set(text, (idsBySpelling.get(text) ?? new Set()).add(id));
    }
  }
  return idsBySpelling.get(spelling);
}

/** Returns `word`, and its three-letter form if it is a protein substitution such as "g12d". */
function listWordForms(word) {
  const [, reference, position, alternate] = /^(?:p\.)?([a-z])(\d+)([a-z*])$/.exec(word) ?? [];
  const codes = [reference, alternate].map((letter) => AMINO_ACID_CODES[AMINO_ACID_LETTERS.indexOf(letter)]);
  return codes.every(isPresent) ? [word, codes.join(position)] : [word];
}

/**
 * Returns the `items` that have every word of `search`, in their text or as a spelling of an id.
 * @param {(item: any) => { text: string, ids?: string[] }} getSearchData
 */
function searchItems(items, search, getSearchData) {
  const words = (search ?? "").toLowerCase().split(/\s+/).filter(isPresent);
  if (words.length === 0) return items;
  const terms = words.map((word) => ({ forms: listWordForms(word), spelledIds: findIdsBySpelling(word) }));
  const phraseIds = findIdsBySpelling(words.join(" "));
  return items.filter((item) => {
    const { text, ids = [] } = getSearchData(item);
    const hasId = (spelledIds) => spelledIds !== undefined && ids.some((id) => spelledIds.has(id));
    const hasTerm = ({ forms, spelledIds }) => forms.some((form) => text.includes(form)) || hasId(spelledIds);
    return terms.every(hasTerm) || hasId(phraseIds);
  });
}

/** Returns the names, the ids and the paper's own spellings of the arguments of `relation`. */
function collectRelationTerms(/** @type {Relation} */ relation) {
  const gene = getVote(relation)?.gene;
  const ids = [...listArguments(relation).map(({ id }) => id), gene?.id];
  const spellings = ROLES.flatMap((role) => relation.paper.spellings.get(relation[role].id) ?? []);
  return { ids, names: [...ROLES.map((role) => formatArgument(relation, role)), gene?.name, ...spellings] };
}

function collectVariantTerms(/** @type {Variant} */ variant) {
  const { paper, id, spans } = variant;
  const { evidence: _, ...fields } = getVariantFields(variant);
  const relations = variant.values.map(([, , index, role]) => ({ relation: paper.relations[index], role }));
  const related = relations.filter(({ relation }) => relation.decision !== "rejected");
  const rawIds = [id, ...related.map(({ relation, role }) => relation[role].id)];
  const ids = [id, getVariantGene(paper, id, spans[0]).id];
  ids.push(...related.map(({ relation, role }) => getArgument(relation, role).id));
  return { ids, names: [...Object.values(fields), ...rawIds.flatMap((id) => paper.spellings.get(id) ?? [])] };
}

function collectPatientTerms(/** @type {Patient} */ patient) {
  const { paper, spellings } = patient;
  const { label, family, diagnosis, genotype, observed } = getIndividual(patient);
  const terms = [diagnosis, ...observed].filter(isPresent);
  const variantIds = genotype.flatMap((allele) => findAlleleVariants(paper, allele).map(({ id }) => id));
  const names = [label, family?.value, ...spellings, ...terms.map(({ name }) => name)];
  for (const allele of genotype)
    names.push(formatAllele(allele), allele.protein_change, allele.zygosity?.value);
  names.push(...variantIds.flatMap((id) => paper.spellings.get(id) ?? []));
  return { ids: [...terms.map(({ id }) => id), ...variantIds], names };
}

const getFindingSearchData = memoizeByVersion((/** @type {Finding} */ finding) => {
  const collectors = {
    relation: collectRelationTerms,
    variant: collectVariantTerms,
    patient: collectPatientTerms,
  };
  const { ids, names } = collectors[finding.kind](/** @type {any} */ (finding));
  return { ids, text: [...names, ...ids, finding.paper.id].join(" ").toLowerCase() };
});

const searchFindings = (findings, search) => searchItems(findings, search, getFindingSearchData);
