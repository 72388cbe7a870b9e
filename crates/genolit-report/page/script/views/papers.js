// The list of papers.

/** Returns how many findings of each kind `paper` has that are not rejected, and how many are decided. */
function countFindings(/** @type {Paper} */ paper) {
  const countKept = (findings) =>
    findings.filter((finding) => isListed(finding) && !isExcluded(finding)).length;
  return {
    relations: countKept(paper.relations),
    variants: countKept(listDistinctVariants(paper.variants)),
    patients: countKept(paper.patients),
    decided: paper.counts ? paper.counts.accepted + paper.counts.rejected : 0,
  };
}

function createCountColumn(name) {
  const getValue = (paper) => countFindings(paper)[name];
  const renderCell = (paper) => (getValue(paper) > 0 ? formatNumber(getValue(paper)) : "·");
  return { label: capitalize(name), style: "number", isDescending: true, getValue, renderCell };
}

const PAPER_COLUMNS = [
  { label: "Paper", style: "id", getValue: ({ id }) => id, renderCell: ({ id }) => h("bdi", id) },
  {
    label: "Title",
    style: "title",
    getValue: ({ title }) => title,
    renderCell: (paper) => [
      h("a", { href: getPaperHref(paper) }, paper.title || "(no text)"),
      " ",
      renderRetraction(paper),
    ],
  },
  {
    label: "Key genes",
    getValue: ({ keyGenes }) => keyGenes[0],
    renderCell: ({ keyGenes }) => keyGenes.map((name) => [renderConcept(name, "Gene"), " "]),
  },
  ...["relations", "variants", "patients", "decided"].map(createCountColumn),
];

function createPapersView(state) {
  const getSearchData = ({ id, title, keyGenes }) => ({
    text: [id, title, ...keyGenes].join(" ").toLowerCase(),
  });
  const getItems = () => searchItems(papers, state.search, getSearchData);
  const table = new Table({ state, getItems, noun: "paper", getColumns: () => PAPER_COLUMNS });
  const searchBox = renderSearchBox(state, "Title, id or key gene", () => table.restart());
  const exportButton = renderExportButton("Export CSV", () => exportPapers(table.items));
  const heading = renderHeading(
    "Papers",
    "In the order of the input. Rejected findings are not counted.",
    exportButton,
  );
  return {
    element: h("div.cards", heading, h("div.controls", searchBox), table.element),
    ready: table.refresh(),
    refresh: () => table.refresh(),
    keys: createStepKeys(table),
  };
}
