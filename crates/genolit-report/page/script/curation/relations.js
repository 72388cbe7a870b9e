// Decisions on relations.
//
// An item is `{ decision, type, assertion, subject, object }`. Each argument is
// `{ type, id, name, mentions }`, and each mention is `[start, end, ...siblingIds]` in compact offsets,
// best evidence first. Sibling ids are the other concepts that the span named, such as BRCA2 for the
// BRCA1 of "BRCA1/2". The matching rules are those of `reviews/decisions.rs` in genolit-relation.

/** @type {Decision[]} */
const DECISIONS = ["accepted", "rejected"];
const SIMILAR_KINDS = new Map([
  ["GeneFamily", "Gene"],
  ["Phenotype", "Disease"],
]);

const getCategory = (type) => SIMILAR_KINDS.get(getKind(type)) ?? getKind(type);

function listConceptIds(mention) {
  const { ids = [], local_id: localId } = mention;
  if (ids.length === 0) return localId && !isMentionIndex(localId) ? [localId] : [];
  return splitLinks(mention).map(([id]) => id);
}

/** Returns the mentions with this `span` and the kind of `type`. */
const listMentionsAt = ({ record }, span, type) =>
  record.mentions.filter((mention) => isSameSpan(mention, span) && getKind(mention.type) === getKind(type));

const listIdsAt = (content, span, type) => listMentionsAt(content, span, type).flatMap(listConceptIds);

function buildMentionKey(content, span, { type, id }) {
  const siblingIds = listIdsAt(content, span, type).filter((siblingId) => siblingId !== id);
  return [...toCompactSpan(content, span), ...siblingIds];
}

/** A rejection covers every mention of the two concepts; an acceptance, only those in its evidence. */
function buildRelationItem(content, relationRecord, decision) {
  const { mentions } = content.record;
  const buildArgument = (role) => {
    const { type, id, name = "" } = relationRecord[role];
    const evidence = relationRecord.evidence.map((pair) => mentions[pair[role]]);
    const isCovered = (mention) => decision !== "accepted" && listConceptIds(mention).includes(id);
    const spans = listDistinct([...evidence, ...mentions.filter(isCovered)]);
    return { type, id, name, mentions: spans.map((span) => buildMentionKey(content, span, { type, id })) };
  };
  const { type, assertion = "affirmed" } = relationRecord;
  return { decision, type, assertion, subject: buildArgument("subject"), object: buildArgument("object") };
}

/** Returns `item`, or throws if it has the wrong shape or lies outside the paper's text. */
function validateRelationItem(content, item) {
  for (const { type, id, name, mentions } of [item.subject, item.object]) {
    requireStrings(item.type, type, id, name);
    if (mentions.length === 0 || !mentions.every((span) => isValidSpan(content, span))) {
      throw new RangeError("expected mentions within the text");
    }
  }
  if (!ASSERTIONS.includes(item.assertion)) throw new TypeError(`unknown assertion ${item.assertion}`);
  return item;
}

/** Returns whether an item's `decided` argument denotes `argument`, whose evidence is at `span`. */
function matchesArgument(content, decided, argument, span) {
  if (getCategory(decided.type) !== getCategory(argument.type)) return false;
  if (decided.id === argument.id && !isMentionIndex(argument.id)) return true;
  const [start, end] = toCompactSpan(content, span);
  const siblingIds = decided.mentions.find((key) => key[0] === start && key[1] === end)?.slice(2);
  if (!siblingIds || siblingIds.includes(argument.id)) return false;
  // If the span still has a mention of the decided type, or the decided id, the decision is on that.
  const isRetyped = getKind(decided.type) !== getKind(argument.type);
  if (isRetyped && listMentionsAt(content, span, decided.type).length > 0) return false;
  const currentIds = listIdsAt(content, span, argument.type);
  if (currentIds.includes(decided.id)) return false;
  // Where several ids of one span have changed, only the name tells which replaced which.
  return (
    siblingIds.every((id) => currentIds.includes(id)) ||
    decided.name.toLowerCase() === argument.name.toLowerCase()
  );
}

/** @param {Relation} relation */
function matchesRelation(content, item, relation) {
  if (item.type !== relation.type || item.assertion !== relation.assertion) return false;
  const getSpans = (pair) => ROLES.map((role) => content.record.mentions[pair[role]]);
  // A concept may have absorbed the mentions of a rejected one, so a rejection needs the best evidence.
  const usesAllEvidence = item.decision === "accepted" && relation.index !== undefined;
  const evidence = usesAllEvidence
    ? getRelationRecord(relation, content).evidence.map(getSpans)
    : [[relation.subject, relation.object]];
  const matchesInOrder = (subject, object) => (spans) =>
    matchesArgument(content, subject, relation.subject, spans[0]) &&
    matchesArgument(content, object, relation.object, spans[1]);
  const { subject, object } = item;
  return evidence.some(matchesInOrder(subject, object)) || evidence.some(matchesInOrder(object, subject));
}

/**
 * Returns the relations that a valid `item` applies to. If the paper has none, as when the curator
 * has added it or a retrained model drops what was rejected, one is added.
 * @param {Paper} paper
 * @returns {Relation[]}
 */
function findOrAddRelations(paper, content, item) {
  const matches = paper.relations.filter((relation) => matchesRelation(content, item, relation));
  if (matches.length > 0 || !item.decision) return matches;
  const [subject, object] = [item.subject, item.object].map(({ type, id, name, mentions }) => {
    return { type, id, name, ...fromCompactSpan(content, mentions[0]) };
  });
  paper.relations.push(
    createRelation(paper, { type: item.type, assertion: item.assertion, subject, object }),
  );
  return paper.relations.slice(-1);
}

/** Converts an entry of a record's `curation.relations` to an item. */
function convertGivenRelation(content, { decision, type, assertion, arguments: decidedArguments }) {
  const [subject, object] = decidedArguments.map(({ type, id, span }) => {
    const name = content.slice(span.start, span.end);
    return { type, id, name, mentions: [buildMentionKey(content, span, { type, id })] };
  });
  return validateRelationItem(content, { decision, type, assertion, subject, object });
}

/** For each stored item, the relations that it matches in each paper. Items are never modified. */
const relationsByItem = new WeakMap();

/**
 * Sets the decisions of a paper's relations from its stored items.
 * @param {Paper} paper
 */
function applyRelationItems(paper, content) {
  const matches = listItems(paper, "relation").flatMap(([name, item]) => {
    if (!relationsByItem.has(item)) relationsByItem.set(item, new Map());
    const cache = relationsByItem.get(item);
    if (!cache.has(paper)) cache.set(paper, findOrAddRelations(paper, content, item));
    return cache.get(paper).map((relation) => ({ relation, name, decision: item.decision }));
  });
  for (const given of paper.version === 0 ? (content.record.curation?.relations ?? []) : []) {
    try {
      const relations = findOrAddRelations(paper, content, convertGivenRelation(content, given));
      relations.forEach((relation) => (relation.given ??= given.decision));
    } catch {
      // An entry on white space alone denotes no relation.
    }
  }
  const matchesByRelation = Map.groupBy(matches, ({ relation }) => relation);
  for (const relation of paper.relations) {
    const ownMatches = matchesByRelation.get(relation) ?? [];
    relation.itemNames = ownMatches.map(({ name }) => name);
    // Several items match if their concepts were merged. One acceptance makes the relation true.
    const decision = DECISIONS.find((value) => ownMatches.some((match) => match.decision === value));
    relation.decision = ownMatches.length > 0 ? decision : relation.given;
  }
}

/**
 * Returns the changes that store `decisions`, a `Map` from relations of `paper`, under their current
 * ids and in place of every item that matched them.
 * @param {Paper} paper
 * @returns {ItemChange[]}
 */
function buildRelationChanges(paper, content, decisions) {
  const createChange = (relation, decision) => {
    const getName = (argument) =>
      isMentionIndex(argument.id) ? `#${toCompactSpan(content, argument).join("-")}` : argument.id;
    const names = [relation.subject, relation.object].map(getName).sort();
    const name = `relation ${JSON.stringify([relation.type, relation.assertion, ...names])}`;
    const isStored = decision || relation.given;
    const value = isStored && buildRelationItem(content, getRelationRecord(relation, content), decision);
    return { paper, name, value };
  };
  const staleNames = new Set(Array.from(decisions.keys()).flatMap((relation) => relation.itemNames ?? []));
  // If a concept was split, other relations rely on the same items, and now need their own.
  const dependents = paper.relations.filter(
    (relation) => !decisions.has(relation) && relation.itemNames?.some((name) => staleNames.has(name)),
  );
  return [
    ...Array.from(staleNames, (name) => ({ paper, name, value: undefined })),
    ...dependents.map((relation) => createChange(relation, relation.decision)),
    ...Array.from(decisions, ([relation, decision]) => createChange(relation, decision)),
  ];
}
