// The ranked genes, beside a matrix of their diseases.

const MAX_DISEASE_COLUMNS = 16;
/** The scores from which a cell takes the next darker shade. */
const SHADE_THRESHOLDS = [1, 3, 10];
/** The widths in rem of a matrix column, and of the gene table's other columns at each breakpoint. */
const MATRIX_COLUMN_WIDTH = 3.1;
const GENE_COLUMN_WIDTHS = { wide: 57, medium: 41, narrow: 24 };

function createGenesView(state) {
  const summary = h("span");
  let [ranking, votes] = [[], []];
  const rankAllGenes = () => {
    votes = listVotes(listFindings("relation"));
    ranking = rankVotes(votes, "gene");
    const diseaseCount = new Set(votes.map(({ disease }) => disease.id)).size;
    const counts = [
      formatCount(papers.length, "paper"),
      formatCount(ranking.length, "gene"),
      formatCount(diseaseCount, "disease"),
    ];
    const retracted =
      report.withdrawn.length > 0 && ` Left out: ${formatCount(report.withdrawn.length, "retracted paper")}.`;
    replaceContents(summary, `${counts.join(", ")}. Rejected relations do not count.`, retracted);
  };
  rankAllGenes();
  const notice = h("p.notice", { role: "status" });
  let isByVariant = false;
  const getItems = () => {
    const { genes, isPartial } = selectGenes(state, ranking);
    const variantGenes = genes.length === 0 ? selectVariantGenes(state, ranking) : [];
    isByVariant = variantGenes.length > 0;
    replaceContents(
      notice,
      isByVariant
        ? "No relation matches. These are the genes of the matching variants, with all their relations."
        : isPartial && "Ranks, scores and counts are those of the matching relations only.",
    );
    return isByVariant ? variantGenes : genes;
  };
  const getColumns = (genes) => listGeneColumns(genes, isByVariant ? { ...state, search: undefined } : state);
  const table = new Table({ state, noun: "gene", order: "Rank", getItems, getColumns });
  const onChange = () => table.restart();
  const diseaseNames = new Map(
    votes
      .toSorted((left, right) => left.weight - right.weight)
      .map(({ disease }) => [disease.id, disease.name]),
  );
  const diseaseOptions = sortItems(Array.from(diseaseNames), ([, name]) => name);
  const controls = h(
    "div.controls",
    renderSearchBox(state, "Gene, variant, disease or id", onChange),
    renderSelect("Rank for", state, "disease", [["", "All diseases"], ...diseaseOptions], onChange),
    renderMatrixLegend(),
  );
  const exportButton = renderExportButton("Export CSV", () => exportGenes(table.items));
  const heading = renderHeading("Genes and their diseases", summary, exportButton);
  const refresh = () => {
    rankAllGenes();
    return table.refresh();
  };
  return {
    element: h("div.genes.matrix", heading, controls, notice, table.element),
    ready: table.refresh(),
    refresh,
    resize: () => table.render(),
    keys: createStepKeys(table),
  };
}

/**
 * Ranks the genes by the relations that `state` selects. If those are all the relations of their
 * genes, the genes keep their ranks in `ranking`; otherwise the result `isPartial`.
 */
function selectGenes({ search, disease }, ranking) {
  const addRanks = (genes) =>
    genes.map((gene, index) => ({ ...gene, rank: index + 1, topScore: genes[0].score || 1 }));
  if (!search?.trim() && !disease) return { genes: addRanks(ranking), isPartial: false };
  const candidates = listFindings("relation").filter(
    (relation) => getVote(relation) && (!disease || getVote(relation).disease.id === disease),
  );
  const genes = rankVotes(listVotes(searchFindings(candidates, search)), "gene");
  const voteCounts = new Map(genes.map(({ id, votes }) => [id, votes.length]));
  const unfiltered = addRanks(ranking).filter(({ id, votes }) => voteCounts.get(id) === votes.length);
  const isPartial = Boolean(disease) || unfiltered.length < genes.length;
  return { genes: isPartial ? addRanks(genes) : unfiltered, isPartial };
}

/** Returns the ranked genes of the variants that the search matches, which may be in no relation. */
function selectVariantGenes({ search, disease }, ranking) {
  const variants = searchFindings(listFindings("variant"), search).filter((variant) => !isExcluded(variant));
  const geneIds = new Set(variants.map(({ paper, id, spans }) => getVariantGene(paper, id, spans[0]).id));
  return selectGenes({ search: "", disease }, ranking).genes.filter(({ id }) => geneIds.has(id));
}

function listGeneColumns(genes, { search, disease }) {
  const getHref = (gene, filter) => formatHref("relations", { gene: gene.id, disease, search, ...filter });
  const createCountColumn = (label, name, assertion, hint) => ({
    label,
    hint,
    style: `number papers ${name === "nonHuman" || name === "hedged" ? "optional" : ""}`,
    isDescending: true,
    getValue: (gene) => gene[name],
    renderCell: (gene) =>
      gene[name] > 0 ? h("a", { href: getHref(gene, { assertion }) }, formatNumber(gene[name])) : "·",
  });
  const diseasesByGene = new Map(genes.map((gene) => [gene, rankVotes(gene.votes, "disease")]));
  const diseases = selectMatrixDiseases(Array.from(diseasesByGene.values()).flat());
  const createDiseaseColumn = ({ id, name }) => {
    const renderCell = (gene) => {
      const total = diseasesByGene.get(gene).find((own) => own.id === id);
      const label = total && `${gene.name} and ${name}: ${formatTotal(total)}`;
      return (
        total &&
        h("a", { href: getHref(gene, { disease: id }), title: label, "aria-label": label }, renderTile(total))
      );
    };
    const title = h(
      "a",
      { href: formatHref("genes", { disease: id }), title: `Rank the genes of ${name}` },
      h("bdi", name),
    );
    return { label: name, title, style: "cell", renderCell };
  };
  const renderOthers = (gene) => {
    const count = diseasesByGene.get(gene).filter((own) => !diseases.some(({ id }) => id === own.id)).length;
    return count > 0 && h("a", { href: getHref(gene) }, `${formatNumber(count)} more`);
  };
  return [
    { label: "Rank", style: "number", getValue: (gene) => gene.rank, renderCell: (gene) => gene.rank },
    {
      label: "Gene",
      style: "name",
      getValue: (gene) => gene.name,
      renderCell: (gene) =>
        h("a", { href: getHref(gene), title: `${gene.name} (${gene.id})` }, h("bdi", gene.name)),
    },
    {
      label: "Score",
      style: "number",
      isDescending: true,
      hint: "A sure main finding counts 1, and a negation counts against",
      getValue: (gene) => gene.score,
      renderCell: ({ score, topScore }) => renderGauge(score, score / topScore),
    },
    createCountColumn("For", "affirmed", "affirmed", "Papers that state a relation"),
    createCountColumn("Against", "negated", "negated", "Papers that deny a relation"),
    createCountColumn("Hedged", "hedged", "hedged", "Papers that only consider a relation"),
    createCountColumn(
      "Non-human",
      "nonHuman",
      "affirmed",
      "Papers under For that concern only a non-human gene",
    ),
    ...diseases.map(createDiseaseColumn),
    { label: "", style: "others", renderCell: renderOthers },
  ];
}

/** Returns the name of the window's width class, whose breakpoints are those of the style sheets. */
function getWidthClass() {
  if (matchMedia("(width > 60rem)").matches) return "wide";
  return matchMedia("(width > 40rem)").matches ? "medium" : "narrow";
}

/** Returns as many diseases as fit the window, by their summed scores in `totals`. */
function selectMatrixDiseases(totals) {
  const groups = Array.from(Map.groupBy(totals, ({ id }) => id).values());
  const sumScores = (group) => group.reduce((sum, { score }) => sum + score, 0);
  const fittingCount = countFittingColumns(GENE_COLUMN_WIDTHS[getWidthClass()], MATRIX_COLUMN_WIDTH);
  const count = Math.min(Math.max(fittingCount, 1), MAX_DISEASE_COLUMNS);
  return sortItems(groups, sumScores, true)
    .slice(0, count)
    .map(([first]) => first);
}

function formatTotal({ score, affirmed, negated, hedged, nonHuman }) {
  const support = `${formatCount(affirmed, "paper")} for${nonHuman > 0 ? ` (${nonHuman} non-human)` : ""}`;
  return `score ${score.toFixed(2)}, ${support}, ${negated} against, ${hedged} hedged`;
}

/** Only an affirmed relation is shaded. */
function renderTile({ score, affirmed, negated }) {
  if (affirmed === 0) return h("span.tile.unstated", negated > 0 ? `−${negated}` : "?");
  const shade = SHADE_THRESHOLDS.filter((threshold) => score >= threshold).length;
  return h(`span.tile.shade-${shade}`, affirmed, negated > 0 && h("small", `−${negated}`));
}

function renderMatrixLegend() {
  const renderSample = (affirmed, negated, text) =>
    h("span", renderTile({ score: 1, affirmed, negated }), text);
  const shades = [0, ...SHADE_THRESHOLDS].map((threshold, shade) =>
    h(`span.tile.shade-${shade}`, `${threshold}+`),
  );
  return h(
    "p.matrix-legend",
    renderSample(3, 1, "3 papers for, 1 against"),
    renderSample(0, 2, "only against"),
    renderSample(0, 0, "only hedged"),
    h("span", h("span.shades", shades), "score"),
  );
}
