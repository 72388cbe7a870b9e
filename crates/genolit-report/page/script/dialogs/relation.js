// The dialog that adds a relation which the models missed.

const RELATABLE_KINDS = ["Gene", "GeneFamily", "Variant", "Disease", "Phenotype", "Chemical"];
const COMMON_RELATION_TYPES = ["Association", "Positive_Correlation", "Negative_Correlation"];
/** How many pairs of mentions are offered as the evidence. */
const EVIDENCE_OPTION_COUNT = 5;

const isRelatable = ({ type }) => RELATABLE_KINDS.includes(getKind(type));

/**
 * Returns the concepts of a paper as `{ type, name, mentions }`, with corrections. Each mention is an
 * argument with the record's own id, since stored items refer to those.
 */
function listConcepts(paper, content) {
  const occurrences = listCuratedMentions(paper, content).flatMap((curated, index) => {
    if (!isRelatable(curated)) return [];
    const mention = content.record.mentions[index] ?? curated;
    const { start, end, type, text } = mention;
    const ids = mention.ids.length > 0 ? listConceptIds(mention) : [mention.local_id ?? `#${index}`];
    return ids.map((id, position) => {
      const argument = { start, end, type, id, name: (position === 0 && mention.name) || text };
      const current = correctArgument(paper, argument);
      const key = isMentionIndex(current.id) || !current.id ? text.toLowerCase() : current.id;
      const name = prefixGeneName(getGeneName(paper, argument), current.name);
      return { key: `${getKind(current.type)} ${key}`, type: current.type, name, argument };
    });
  });
  const groups = Map.groupBy(occurrences, ({ key }) => key);
  const concepts = Array.from(groups.values(), (group) => {
    return { type: group[0].type, name: group[0].name, mentions: group.map(({ argument }) => argument) };
  });
  return sortItems(concepts, ({ name }) => name);
}

/** Returns the nearest pairs of the mentions of two concepts, with those at `preferredSpan` first. */
function listMentionPairs(content, subject, object, preferredSpan) {
  const findNearest = (mention, others) =>
    others.reduce((best, other) =>
      Math.abs(other.start - mention.start) < Math.abs(best.start - mention.start) ? other : best,
    );
  const pairs = subject.mentions.map((mention) => [mention, findNearest(mention, object.mentions)]);
  const computeCost = ([left, right]) => {
    const isSameSentence = findSentence(content, left).start === findSentence(content, right).start;
    const isPreferred = preferredSpan && [left, right].some((mention) => isSameSpan(mention, preferredSpan));
    return (
      Math.abs(left.start - right.start) +
      (isSameSentence ? 0 : content.length) +
      (isPreferred ? 0 : content.length / 2)
    );
  };
  return sortItems(pairs, computeCost).slice(0, EVIDENCE_OPTION_COUNT);
}

function renderConceptSelect(concepts, selected, onchange) {
  const renderGroup = (kind) => {
    const options = concepts.flatMap((concept, index) =>
      getKind(concept.type) === kind
        ? new Option(concept.name, String(index), false, concept === selected)
        : [],
    );
    return options.length > 0 && h("optgroup", { label: capitalize(formatLabel(kind)) }, options);
  };
  return h(
    "select",
    { required: true, onchange },
    new Option("Select…", ""),
    RELATABLE_KINDS.map(renderGroup),
  );
}

/** Opens the dialog, with the concept of `mention` as one argument if it is given. */
function showRelationDialog(paper, content, mention) {
  const concepts = listConcepts(paper, content);
  const hasMention = ({ type, mentions }) =>
    getKind(type) === getKind(mention.type) && mentions.some((own) => isSameSpan(own, mention));
  const given = mention && concepts.find(hasMention);
  const isCondition = CONDITION_KINDS.has(getKind(given?.type));
  const evidence = h("div.entries", { role: "radiogroup", "aria-label": "Evidence" });
  let pairs = [];
  const updateEvidence = () => {
    const [subject, object] = [subjectSelect, objectSelect].map(({ value }) => concepts[value]);
    objectSelect.setCustomValidity(subject && subject === object ? "Select two different concepts." : "");
    pairs =
      subject && object && subject !== object ? listMentionPairs(content, subject, object, mention) : [];
    const renderPair = (pair, index) =>
      h(
        "label",
        h("input", { type: "radio", name: "pair", value: index, checked: index === 0 }),
        h("div", renderEvidence(content, pair)),
      );
    const hint = "Select both arguments. If one is not listed, first mark its name in the paper.";
    replaceContents(evidence, pairs.length > 0 ? pairs.map(renderPair) : h("p.hint", hint));
  };
  const subjectSelect = renderConceptSelect(concepts, isCondition ? undefined : given, updateEvidence);
  const objectSelect = renderConceptSelect(concepts, isCondition ? given : undefined, updateEvidence);
  const usedTypes = listFindings("relation").flatMap(({ type, group }) => (group === "cohort" ? [] : type));
  const [typeSelect, assertionSelect] = [
    listDistinct([...COMMON_RELATION_TYPES, ...usedTypes]),
    ASSERTIONS,
  ].map((values) =>
    h(
      "select",
      toOptions(values).map(([value, text]) => new Option(text, value)),
    ),
  );

  const onSubmit = async () => {
    const [subject, object] = pairs[evidence.querySelector(":checked").value];
    const draft = createRelation(paper, {
      type: typeSelect.value,
      assertion: assertionSelect.value,
      subject,
      object,
    });
    const item = buildRelationItem(content, getRelationRecord(draft, content), "accepted");
    const [relation] = findOrAddRelations(paper, content, item);
    const changes = await buildDecisionChanges(paper, new Map([[relation, "accepted"]]));
    await commitEdit(changes, `Added ${describeFinding(relation)}`, relation);
    if (getRoute().view === "paper") location.hash = getFindingHref(relation);
  };
  const renderField = (label, select) => h("label.control", h("span", label), select);
  const contents = [
    h("div.fields", renderField("Subject", subjectSelect), renderField("Object", objectSelect)),
    h("div.fields", renderField("Relation", typeSelect), renderField("Assertion", assertionSelect)),
    h("div", h("p.label", "Evidence"), evidence),
    h("footer", h("button.primary", "Add as accepted")),
  ];
  updateEvidence();
  showDialog("Add a missed relation", contents, onSubmit);
  (given && !isCondition ? objectSelect : subjectSelect).focus();
}
