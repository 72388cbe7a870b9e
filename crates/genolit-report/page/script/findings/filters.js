// The filter of each kind of finding, which its table, its export and the review share.
//
// A filter returns the `items` that a view's state selects, and how many more its default hides.

const RELATION_GROUPS = [
  ["genetic", "Gene or variant – disease"],
  ["other", "Chemicals and other pairs"],
  ["cohort", "Patients and cohorts"],
  ["all", "All"],
];

/** The groups that the report has relations in. The first of them is the default. */
const availableGroups = RELATION_GROUPS.filter(
  ([name]) => name === "all" || papers.some(({ relations }) => relations.some(({ group }) => group === name)),
);

/** Returns "accepted", "rejected" or "undecided". */
const getStatus = (finding) => (isExcluded(finding) ? "rejected" : (finding.decision ?? "undecided"));

/** @param {State} state */
function filterRelations(state) {
  const { type, assertion, attribution, mechanism, score, effect, decision, gene, disease } = state;
  const isMatch = (/** @type {Relation} */ relation) =>
    (!type || relation.type === type) &&
    (!assertion || relation.assertion === assertion) &&
    (!attribution || relation.attribution === attribution) &&
    (!mechanism || relation.mechanism === mechanism) &&
    (!score || relation.score >= Number(score)) &&
    (!effect || relation.effect) &&
    (!decision || getStatus(relation) === decision) &&
    (!gene || getVote(relation)?.gene.id === gene) &&
    (!disease || getVote(relation)?.disease.id === disease);
  const matches = searchFindings(listFindings("relation").filter(isMatch), state.search);
  const group = state.group ?? availableGroups[0][0];
  const items = group === "all" ? matches : matches.filter((relation) => relation.group === group);
  return { items, hiddenCount: matches.length - items.length };
}

/** Applies the search and the decision filter, which by default hides what is rejected. */
function filterEntities(findings, /** @type {State} */ { search, decision }) {
  const matches = searchFindings(findings, search);
  if (decision === "any") return { items: matches, hiddenCount: 0 };
  const items = matches.filter((finding) =>
    decision ? getStatus(finding) === decision : !isExcluded(finding),
  );
  return { items, hiddenCount: decision ? 0 : matches.length - items.length };
}

/** @param {State} state */
function filterVariants(state) {
  const isMatch = (variant) =>
    (!state.having || getVariantFields(variant)[state.having]) &&
    (!state.id || getVariantFields(variant).variant_id === state.id) &&
    !isRedundantRow(variant);
  return filterEntities(listFindings("variant").filter(isMatch), state);
}

/** @param {State} state */
function filterPatients(state) {
  const isMatch = (patient) => {
    const { affected, genotype, observed } = getIndividual(patient);
    return (
      (!state.affected || (affected?.value === true) === (state.affected === "yes")) &&
      (!state.genotype || genotype.length > 0) &&
      (!state.phenotype || observed.some(({ id }) => id === state.phenotype)) &&
      (!state.paper || patient.paper.id === state.paper)
    );
  };
  // The best-described series come first, each in its paper's order.
  const series = Array.from(
    Map.groupBy(listFindings("patient").filter(isMatch), ({ paper }) => paper).values(),
  );
  const computeMeanValueCount = (patients) =>
    patients.reduce(
      (sum, { individual }) => sum + individual.observed.length + individual.genotype.length,
      0,
    ) / patients.length;
  return filterEntities(sortItems(series, computeMeanValueCount, true).flat(), state);
}

const FILTERS = { relation: filterRelations, variant: filterVariants, patient: filterPatients };
