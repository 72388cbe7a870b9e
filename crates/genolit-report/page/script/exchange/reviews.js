// Exports and imports the training file: each curated paper in genolit's JSON.

const LISTED_LINE_COUNT = 5;

/** Returns the `curation` of the review of `paper`. Decisions on relations have their own keys. */
function buildCurationRecord(/** @type {Paper} */ paper, /** @type {Content} */ content) {
  const convertCorrection = ({ type, spans, replaces, target, addsMentions }) => {
    const exactSpans = spans.map((span) => fromCompactSpan(content, span));
    return { type, spans: exactSpans, replaces, target, adds_mentions: addsMentions };
  };
  const links = [
    ...(content.record.curation?.links ?? []),
    ...(paper.corrections ?? []).map(convertCorrection),
  ];
  const findings = listDecidedFindings(paper);
  const [variants, individuals] = ["variant", "patient"].map((kind) =>
    findings
      .filter((finding) => finding.kind === kind)
      .map((finding) => ({ decision: finding.decision, ...describeEntity(finding) })),
  );
  // A correction that this report's input already has is listed once, at its later position.
  const linkByJson = new Map();
  for (const link of links) {
    linkByJson.delete(JSON.stringify(link));
    linkByJson.set(JSON.stringify(link), link);
  }
  const isEmpty = links.length + variants.length + individuals.length === 0;
  return isEmpty ? undefined : { links: Array.from(linkByJson.values()), variants, individuals };
}

/** Returns the review of `paper`. Its mentions and individuals have the corrections. */
function buildReview(/** @type {Paper} */ paper, /** @type {Content} */ content) {
  const decided = paper.relations.filter(({ decision }) => decision);
  // This adds the mentions that only a decision names, before the others are listed.
  for (const relation of decided) getRelationRecord(relation, content);
  const mentions = listCuratedMentions(paper, content);
  const [relations, rejected] = DECISIONS.map((decision) =>
    decided
      .filter((relation) => relation.decision === decision)
      .map((relation) => buildCuratedRelation(relation, content, mentions)),
  );
  const patients = paper.patients.filter((patient) => patient.index !== undefined && !isExcluded(patient));
  const curateIndividual = ({ index }) =>
    getIndividual({ paper, individual: content.record.individuals[index] });
  return {
    ...content.record,
    mentions: mentions.map(({ isCorrected: _, ...mention }) => mention),
    relations,
    rejected,
    key_genes: listKeyGenes(paper, content),
    individuals: content.record.individuals && patients.map(curateIndividual),
    curation: buildCurationRecord(paper, content),
  };
}

/** @type {(paper: Paper) => boolean} */
const hasCuration = ({ isCurated, counts, corrections }) =>
  isCurated || counts?.accepted + counts?.rejected > 0 || corrections?.length > 0;

async function exportReviews() {
  const lines = [];
  for (const paper of papers.filter(hasCuration)) {
    lines.push(`${JSON.stringify(buildReview(paper, await loadContent(paper)))}\n`);
  }
  saveFile("reviews.jsonl", lines, formatCount(lines.length, "paper"));
  isExported = true;
}

/** Returns a paper that has this `text`, whatever its white space and `id`. */
async function findPaperWithText(text, id) {
  const compactText = removeWhiteSpace(text);
  const compactLength = Array.from(compactText).length;
  const candidates = papers.filter((paper) => paper.compactLength === compactLength);
  // The paper with the same id is the likeliest, so it is unpacked first.
  for (const paper of candidates.sort((left, right) => Number(right.id === id) - Number(left.id === id))) {
    const { record } = await loadContent(paper);
    if (removeWhiteSpace(record.text) === compactText) return paper;
  }
  return undefined;
}

/** Converts an entry of the `curation.links` of `review` to a change of `paper`. Throws if it is invalid. */
function parseCorrection(paper, review, entry, time) {
  const { type, spans, replaces = [] } = entry;
  const { id, name, equivalents = [] } = entry.target ?? { id: "", name: "" };
  requireStrings(id, name, ...equivalents, ...replaces);
  if (getCorrectionType(type) !== type) throw new TypeError(`cannot correct a ${type}`);
  const text = review.slice(spans[0].start, spans[0].end);
  const target = entry.target ? { id, name, equivalents } : null;
  const correction = { type, text, spans, replaces, target, addsMentions: entry.adds_mentions === true };
  return buildLinkChange(paper, review, correction, time);
}

/** Returns the `paper`, `decisions` and `corrections` of one line, or undefined if its paper is not here. */
async function parseReview(line) {
  const record = JSON.parse(line);
  // Saved results have no "rejected", and nobody has accepted their relations.
  if (![record.relations, record.rejected].every(Array.isArray)) throw new TypeError("not a review");
  const paper = await findPaperWithText(record.text, record.id);
  if (!paper) return undefined;
  const [review, content] = [createContent({ record }), await loadContent(paper)];

  // An invalid line must add no finding, so all of it is validated first.
  const parseRelations = (relations, decision) =>
    relations.map((relation) => validateRelationItem(review, buildRelationItem(review, relation, decision)));
  // Acceptances come last, and so prevail.
  const items = [
    ...parseRelations(record.rejected, "rejected"),
    ...parseRelations(record.relations, "accepted"),
  ];
  const entities = Object.entries(CURATION_KEYS).flatMap(([kind, key]) =>
    (record.curation?.[key] ?? []).map(({ decision, name, spans }) => {
      requireStrings(
        name,
        DECISIONS.find((value) => value === decision),
      );
      const ownSpans = toValidSpans(review, spans).map((span) => fromCompactSpan(content, span));
      return { kind, decision, name, spans: ownSpans };
    }),
  );
  const links = record.curation?.links ?? [];
  const corrections = links.map((entry, index) =>
    parseCorrection(paper, review, entry, Date.now() - links.length + index),
  );

  const decisions = new Map();
  for (const item of items) {
    for (const relation of findOrAddRelations(paper, content, item)) decisions.set(relation, item.decision);
  }
  for (const entity of entities) {
    const findings = findOrAddEntities(paper, content, entity.kind, entity);
    const distinct = entity.kind === "variant" ? listDistinctVariants(findings) : findings;
    for (const finding of distinct) decisions.set(finding, entity.decision);
  }
  return { paper, decisions, corrections };
}

/** @param {File} file */
async function importReviews(file) {
  const [reviews, invalidLines] = [[], []];
  for (const [index, line] of (await file.text()).split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    await parseReview(line).then(
      (review) => reviews.push(review),
      () => invalidLines.push(index + 1),
    );
  }
  if (reviews.length === 0) {
    return showStatus(`Nothing was imported: ${file.name} is not a training file from a report.`);
  }
  const changes = [];
  let [decisionCount, replacedCount, correctionCount] = [0, 0, 0];
  const knownReviews = reviews.filter(isPresent);
  for (const [paper, group] of Map.groupBy(knownReviews, (review) => review.paper)) {
    const decisions = new Map(group.flatMap((review) => Array.from(review.decisions)));
    const corrections = group.flatMap((review) => review.corrections);
    const isReplaced = ([finding, decision]) => finding.decision && finding.decision !== decision;
    decisionCount += decisions.size;
    replacedCount += Array.from(decisions).filter(isReplaced).length;
    correctionCount += corrections.length;
    changes.push(await buildDecisionChanges(paper, decisions), corrections);
  }
  await commitEdit(changes.flat(), `the import of ${file.name}`);

  const unknownCount = reviews.length - knownReviews.length;
  const lineNumbers = invalidLines.slice(0, LISTED_LINE_COUNT).join(", ");
  const correctionClause = correctionCount > 0 ? ` and ${formatCount(correctionCount, "correction")}` : "";
  const sentences = [
    `Imported ${formatCount(decisionCount, "decision")}${correctionClause}.`,
    replacedCount > 0 && `That changed ${formatNumber(replacedCount)} of yours; U undoes it.`,
    unknownCount > 0 &&
      `Left out: ${formatCount(unknownCount, "paper")} that this report lacks, or has with another text.`,
    invalidLines.length > 0 && `Unreadable: ${formatCount(invalidLines.length, "line")} (${lineNumbers}).`,
  ];
  showStatus(sentences.filter(isPresent).join(" "));
}
