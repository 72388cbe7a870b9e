// Every relation, with its best evidence.

const SHOWN_NEIGHBOUR_COUNT = 12;

const createArgumentColumn = (role) => ({
  label: capitalize(role),
  style: "side",
  getValue: (relation) => formatArgument(relation, role),
  renderCell: (relation) => renderArgument(relation, role),
});

const PAPER_COLUMN = {
  label: "Paper",
  getValue: ({ paper }) => paper.id,
  renderCell: (finding) => renderPaperLink(finding.paper, getFindingHref(finding)),
};

const RELATION_COLUMNS = [
  createArgumentColumn("subject"),
  {
    label: "Relation",
    getValue: ({ type }) => type,
    renderCell: (relation) => [
      formatLabel(relation.type),
      " ",
      h("small.hint", describeClaim(relation)),
      renderExclusion(relation),
    ],
  },
  createArgumentColumn("object"),
  { label: "Assertion", getValue: ({ assertion }) => assertion, renderCell: renderAssertion },
  {
    label: "Score",
    isDescending: true,
    getValue: ({ score }) => score,
    renderCell: ({ score }) => renderGauge(score),
  },
  {
    label: "Effect size",
    isDescending: true,
    hint: "Sorts by the odds or hazard ratio",
    getValue: ({ effect }) => effect?.odds_ratio ?? effect?.hazard_ratio,
    renderCell: renderEffect,
  },
  PAPER_COLUMN,
  DECISION_COLUMN,
];

function createRelationsView(state) {
  return createFindingsView("relation", state, {
    title: "Relations",
    hint: "A negated relation is one that its paper denies.",
    style: "cards",
    noun: "relation",
    order: "-Score",
    getColumns: () => RELATION_COLUMNS,
    loadDetail: loadEvidence,
    summary:
      state.gene &&
      bindElement(h("section.card.summary"), (element) => replaceContents(element, renderGeneSummary(state))),
  });
}

/** Renders the score of the gene in `state`, with its diseases and its variants. */
function renderGeneSummary({ gene, disease }) {
  const votes = listVotes(listFindings("relation").filter((relation) => getVote(relation)?.gene.id === gene));
  const selectedVotes = votes.filter((vote) => !disease || vote.disease.id === disease);
  const renderLine = (label, items, renderItem) => {
    const hiddenCount = items.length - SHOWN_NEIGHBOUR_COUNT;
    const more = hiddenCount > 0 && h("span.hint", `and ${formatNumber(hiddenCount)} more`);
    const links = items.slice(0, SHOWN_NEIGHBOUR_COUNT).map(renderItem);
    return items.length > 0 && h("p.neighbours", h("span.label", label), links, more);
  };
  const renderDisease = (total) => {
    const href = formatHref("relations", { gene, disease: total.id });
    return h("a", { href, title: formatTotal(total) }, renderTile(total), h("bdi", total.name));
  };
  const renderVariant = ({ name, paperCount }) => {
    const href = formatHref("variants", { search: `${votes[0].gene.name} ${name}` });
    return h("a", { href }, h("bdi", name), h("span.count", paperCount));
  };
  return [
    h("p.hint", capitalize(formatTotal(sumVotes(selectedVotes)))),
    renderLine("Diseases", rankVotes(votes, "disease"), renderDisease),
    renderLine("Variants", countVotedVariants(selectedVotes), renderVariant),
  ];
}
