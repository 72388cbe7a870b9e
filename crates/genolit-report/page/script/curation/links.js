// Corrections of the genes, diseases and phenotypes that spans are linked to. An item is a `Correction`.
// The rules are those of `curation/links.rs` in genolit-core.

/** The vocabulary in which each kind of mention is corrected. A variant's gene is what changes. */
const CORRECTION_TYPES = new Map([
  ["Gene", "Gene"],
  ["GeneFamily", "Gene"],
  ["Variant", "Gene"],
  ["Disease", "Disease"],
  ["Phenotype", "Phenotype"],
]);
/** The fields of a variant that were derived from its gene, and so do not hold for another. */
const GENE_DERIVED_FIELDS = ["variant_id", "genomic", "reference", "hgvs_current"];

/** How many key genes the list of papers names. */
const KEY_GENE_COUNT = 3;

const getCorrectionType = (type) => CORRECTION_TYPES.get(getKind(type));
const formatSpanKey = (type, { start, end }) => `${type} ${start} ${end}`;
const listEntryIds = (entry) => (entry ? [entry.id, ...entry.equivalents] : []);
/** A correction to the replaced entry is stored too, because it overrides earlier training. */
const isEffective = ({ target, replaces }) => target?.id !== replaces[0];

/** @param {Paper} paper */
function applyLinkItems(paper, content) {
  paper.corrections = listItems(paper, "link").map(([, item]) => item);
  paper.corrections.sort((left, right) => left.time - right.time);
  paper.correctionsBySpan = new Map();
  for (const correction of paper.corrections) {
    for (const span of correction.spans) {
      const key = formatSpanKey(correction.type, fromCompactSpan(content, span));
      paper.correctionsBySpan.set(key, [...(paper.correctionsBySpan.get(key) ?? []), correction]);
    }
  }
  const composites = content.record.mentions.filter((mention) => splitLinks(mention).length > 1);
  paper.compositeSpans = new Set(composites.map((mention) => formatSpanKey(getKind(mention.type), mention)));
  paper.keyGenes = listKeyGenes(paper, content)
    .slice(0, KEY_GENE_COUNT)
    .map(({ name }) => name);
}

/**
 * Returns the correction of `type` that changes the concept `id` at `span`. If `needsId`, or if the
 * span names several concepts, the correction must replace that id.
 * @param {Paper} paper
 * @returns {Correction | undefined}
 */
function findCorrection(paper, type, span, id, needsId = false) {
  if (!paper.correctionsBySpan?.size) return undefined;
  const key = formatSpanKey(type, span);
  const acceptsAnyId = !needsId && !paper.compositeSpans.has(key);
  const corrections = paper.correctionsBySpan.get(key) ?? [];
  const correction = corrections.findLast(({ replaces }) => acceptsAnyId || replaces.includes(id));
  return id && correction?.target?.id === id ? undefined : correction;
}

function correctVariantMention(paper, mention) {
  const correction = findCorrection(paper, "Gene", mention, mention.gene);
  if (!correction) return mention;
  const { id: gene, name } = correction.target ?? {};
  const corrected = { ...mention, gene, gene_name: name, isCorrected: true };
  for (const field of GENE_DERIVED_FIELDS) delete corrected[field];
  if (mention.id_source === "text") return corrected;
  const form = (mention.local_id ?? mention.variant_id ?? mention.text).replace(/^[^:]*:/, "");
  return {
    ...corrected,
    ids: [],
    name: undefined,
    id_source: undefined,
    local_id: `${name ?? "Variant"}:${form}`,
  };
}

/** Returns `mention` with its corrections, which is the same object if it has none. */
function correctMention(paper, mention) {
  const type = getCorrectionType(mention.type);
  if (!type) return mention;
  if (getKind(mention.type) === "Variant") return correctVariantMention(paper, mention);
  const links = mention.ids.length > 0 ? splitLinks(mention) : [[]];
  const corrections = links.map(([id]) => findCorrection(paper, type, mention, id));
  if (!corrections.some(isPresent)) return mention;
  const ids = links.flatMap((link, index) =>
    corrections[index] ? listEntryIds(corrections[index].target) : link,
  );
  return {
    ...mention,
    type: ids.length > 0 && getKind(mention.type) !== type ? type : mention.type,
    ids,
    name: corrections[0] ? corrections[0].target?.name : mention.name,
    links: undefined,
    local_id: undefined,
    isCorrected: true,
  };
}

/** Returns the corrected mentions of a paper in the record's order, and then those that were marked. */
function listCuratedMentions(paper, content) {
  const { mentions } = content.record;
  if (!paper.corrections?.length) return mentions;
  const curated = mentions.map((mention) => correctMention(paper, mention));
  for (const { type, spans, target } of paper.corrections.filter(
    (item) => item.addsMentions && item.target,
  )) {
    for (const span of spans.map((compactSpan) => fromCompactSpan(content, compactSpan))) {
      if (curated.some((mention) => isSameSpan(mention, span) && getKind(mention.type) === type)) continue;
      const text = content.slice(span.start, span.end);
      curated.push({ ...span, text, type, ids: listEntryIds(target), name: target.name, isCorrected: true });
    }
  }
  return curated;
}

/** Returns an individual's `term` with its correction, or undefined if it has no entry any more. */
function correctTerm(paper, type, term) {
  const correction = findCorrection(paper, type, term.evidence, term.id, true);
  if (!correction) return term;
  const { target } = correction;
  // A diagnosis is a Mondo term where there is one.
  const id = target?.equivalents.find((id) => id.startsWith("MONDO:")) ?? target?.id;
  return target ? { ...term, id, name: target.name } : undefined;
}

/**
 * Returns each link of `type` in a paper as `{ span, text, replaces, currentIds, source }`. The source
 * is "mention", "variant", "marked" or "record", which is a patient's term without a mention.
 */
function listLinkOccurrences(paper, content, type) {
  const occurrences = [];
  const addOccurrence = (source, span, text, replaces, needsId = false) => {
    const correction = findCorrection(paper, type, span, replaces[0], needsId);
    const currentIds = correction ? listEntryIds(correction.target) : replaces;
    occurrences.push({ source, span, text, replaces, currentIds });
  };
  const { mentions } = content.record;
  listCuratedMentions(paper, content).forEach((curated, index) => {
    const mention = mentions[index];
    if (getCorrectionType(curated.type) !== type) return;
    if (!mention) return addOccurrence("marked", curated, curated.text, []);
    if (getKind(mention.type) === "Variant") {
      const variant = paper.variants.find(({ spans }) => spans.some((span) => isSameSpan(span, mention)));
      const name = variant?.fields.variant ?? mention.text;
      return addOccurrence("variant", mention, name, [mention.gene].filter(isPresent));
    }
    for (const link of mention.ids.length > 0 ? splitLinks(mention) : [[]]) {
      addOccurrence("mention", mention, mention.text, link);
    }
  });
  const listTerms = ({ individual: { diagnosis, observed, excluded } }) =>
    ({ Disease: [diagnosis].filter(isPresent), Phenotype: [...observed, ...excluded] })[type] ?? [];
  const coveredKeys = new Set(
    occurrences.flatMap(({ span, replaces }) => replaces.map((id) => formatSpanKey(id, span))),
  );
  for (const { id, name, evidence } of paper.patients.flatMap(listTerms)) {
    if (!coveredKeys.has(formatSpanKey(id, evidence))) addOccurrence("record", evidence, name, [id], true);
  }
  return occurrences;
}

/**
 * Returns the change that stores a correction, in place of an earlier one with the same first span.
 * @returns {ItemChange}
 */
function buildLinkChange(paper, content, { type, text, spans, replaces, target, addsMentions }, time) {
  const compactSpans = toValidSpans(content, spans);
  const name = `link ${JSON.stringify([type, replaces[0], compactSpans[0]])}`;
  return { paper, name, value: { type, text, spans: compactSpans, replaces, target, addsMentions, time } };
}
