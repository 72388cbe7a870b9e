// The report's data. A finding is a relation, a variant or a patient as the index holds it, and a
// record is a paper in genolit's JSON. Corrections change neither: `findings/` applies them on access.

const CACHED_PAPER_COUNT = 300;
const CAUSE_KINDS = new Set(["Gene", "GeneFamily", "Variant", "VariantClass"]);
const CONDITION_KINDS = new Set(["Disease", "Phenotype"]);
const ASSERTIONS = ["affirmed", "negated", "hedged"];
/** @type {Role[]} */
const ROLES = ["subject", "object"];

function decodeBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Returns a `Response` with the decompressed data of a script `element`. */
function unpackElement(element) {
  const compressed = new Response(decodeBase64(element.textContent)).body;
  return new Response(compressed.pipeThrough(new DecompressionStream("gzip")));
}

// @ts-expect-error The scripts are joined into one module, where `await` is allowed.
const report = await unpackElement(getElement("index")).json();
const kindByType = new Map(Object.entries(report.kinds));

/** Returns what a mention type means: a corpus's `GeneOrGeneProduct` is a `Gene`. */
const getKind = (type) => kindByType.get(type) ?? type;
const unpackArgument = ([type, id, name, start, end]) => ({ type, id, name, start, end });
const unpackSpan = ([start, end]) => ({ start, end });
/** @type {(left: Span, right: Span) => boolean} */
const spansOverlap = (left, right) => left.start < right.end && right.start < left.end;
/** @type {(left: Span, right: Span) => boolean} */
const isSameSpan = (left, right) => left.start === right.start && left.end === right.end;
/** `#3` is only a mention's index, which another model would shift. */
const isMentionIndex = (id) => /^#\d+$/.test(id);

function classifyRelation({ type, subject, object }) {
  if (type.startsWith("Has_") || type === "Located_In") return "cohort";
  const isGenetic = (cause, condition) =>
    CAUSE_KINDS.has(getKind(cause.type)) && CONDITION_KINDS.has(getKind(condition.type));
  return isGenetic(subject, object) || isGenetic(object, subject) ? "genetic" : "other";
}

/** @returns {Relation} */
function createRelation(paper, fields, index) {
  const group = classifyRelation(fields);
  return Object.assign(fields, { kind: "relation", paper, index, group, decision: fields.given });
}

/** @returns {Variant} */
function createVariant(paper, { cells, spans, evidence, ...row }, index) {
  const fields = Object.fromEntries(report.variantColumns.map((name, column) => [name, cells[column] ?? ""]));
  return {
    id: row.id,
    carrierIndex: row.carrierIndex,
    values: row.values,
    kind: "variant",
    decision: undefined,
    paper,
    index,
    fields,
    spans: spans.map(unpackSpan),
    evidence: evidence.map(([type, span]) => ({ type, ...unpackSpan(span) })),
  };
}

/** @type {Paper[]} */
const papers = report.papers.map((paper, paperIndex) => {
  const unpackRelation = (fields, index) => {
    for (const role of ROLES) fields[role] = unpackArgument(fields[role]);
    return createRelation(paper, fields, index);
  };
  return Object.assign(paper, {
    index: paperIndex,
    version: 0,
    genes: new Map(paper.genes),
    spellings: new Map(paper.spellings),
    relations: paper.relations.map(unpackRelation),
    variants: paper.variants.map((row, index) => createVariant(paper, row, index)),
    patients: paper.individuals.map((row, index) => ({ ...row, kind: "patient", paper, index })),
  });
});
const paperById = new Map(papers.map((paper) => [paper.id, paper]));
for (const id of report.withdrawn) paperById.get(id).isRetracted = true;

/**
 * Returns the findings of `kind` in `paper`, including those whose decision was withdrawn.
 * @type {(paper: Paper, kind: string) => any[]}
 */
const getFindings = (paper, kind) => paper[`${kind}s`];
/** A finding that the models lack is listed only while it has a decision. */
const isListed = (finding) => finding.index !== undefined || finding.decision !== undefined;

/** Returns the listed findings of `kind` in all papers. */
function listFindings(kind) {
  const findings = [];
  for (const paper of papers) {
    for (const finding of getFindings(paper, kind)) if (isListed(finding)) findings.push(finding);
  }
  return findings;
}

/** Wraps `compute(finding)` so that it runs again only after the finding's paper was curated. */
function memoizeByVersion(compute) {
  const key = Symbol();
  return (finding) => {
    const { version } = finding.paper;
    if (finding[key]?.version !== version) finding[key] = { version, value: compute(finding) };
    return finding[key].value;
  };
}

const contentCache = new Map();

/**
 * @param {Paper} paper
 * @returns {Promise<Content>}
 */
function loadContent(paper) {
  if (!contentCache.has(paper)) {
    if (contentCache.size >= CACHED_PAPER_COUNT) contentCache.delete(contentCache.keys().next().value);
    const element = getElement("contents").children[paper.index];
    contentCache.set(paper, unpackElement(element).json().then(createContent));
  }
  return contentCache.get(paper);
}

/** @returns {Content} */
function createContent({ record, exports = [] }) {
  // JavaScript counts a character beyond U+FFFF twice.
  const characters = /[\ud800-\udbff]/.test(record.text) ? Array.from(record.text) : undefined;
  const slice = (start, end) => characters?.slice(start, end).join("") ?? record.text.slice(start, end);
  return { record, exports, slice, length: (characters ?? record.text).length };
}

/**
 * Returns `relation` in genolit's JSON, without corrections.
 * @param {Relation} relation
 * @param {Content} content
 */
function getRelationRecord(relation, content) {
  const { relations, rejected } = content.record;
  const { index, type, assertion, subject, object } = relation;
  if (index !== undefined) return relations[index] ?? rejected[index - relations.length];
  const omitSpan = ({ type, id, name }) => ({ type, id, name });
  const pair = { subject: findOrAddMention(subject, content), object: findOrAddMention(object, content) };
  return { type, assertion, subject: omitSpan(subject), object: omitSpan(object), evidence: [pair] };
}

/** Returns the index of an argument's mention, which is added if the record lacks it. */
function findOrAddMention({ type, id, name, start, end }, { record, slice }) {
  const isMatch = (mention, index) =>
    isSameSpan(mention, { start, end }) &&
    mention.type === type &&
    (mention.ids.includes(id) || (mention.local_id ?? `#${index}`) === id);
  const index = record.mentions.findIndex(isMatch);
  if (index >= 0) return index;
  const ids = getDatabaseUrl(id, getKind(type)) ? { ids: [id], name } : { ids: [], local_id: id };
  return record.mentions.push({ start, end, text: slice(start, end), type, ...ids }) - 1;
}

/** Returns the index of the first of the sorted, disjoint `spans` that ends after `offset`. */
function findSpanIndex(spans, offset) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the one of the sorted, disjoint `spans` that contains `offset`, if any. */
function findSpanAt(spans, offset) {
  const span = spans[findSpanIndex(spans, offset)];
  return span?.start <= offset ? span : undefined;
}

/** Returns the sentence that contains `start`, or else its passage, or else the whole text. */
function findSentence({ record, length }, { start }) {
  return (
    findSpanAt(record.sentences, start) ?? findSpanAt(record.passages, start) ?? { start: 0, end: length }
  );
}

/** Returns the ids of each concept of a mention. An id from a second vocabulary is an equivalent. */
function splitLinks({ ids = [] }) {
  const getVocabulary = (id) => id.slice(0, id.indexOf(":") + 1);
  const links = [];
  for (const id of ids) {
    if (getVocabulary(id) === getVocabulary(ids[0])) links.push([id]);
    else links.at(-1).push(id);
  }
  return links;
}
