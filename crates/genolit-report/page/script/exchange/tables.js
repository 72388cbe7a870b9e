// Exports the rows of a view as CSV.

const CARRIER_COLUMNS = ["patients", "patient_sex", "patient_age", "patient_genotype", "patient_phenotypes"];
/** Those that `genolit extract --to tsv` has too are named as there. */
const RELATION_EXPORT_COLUMNS = [
  "document",
  "decision",
  "type",
  "assertion",
  "score",
  "gene",
  ...ROLES.flatMap((role) => [`${role}_type`, `${role}_id`, `${role}_name`]),
  "odds_ratio",
  "hazard_ratio",
  "ci_low",
  "ci_high",
  "p_value",
  "retracted",
  "evidence",
  "attribution",
  "mechanism",
  "source",
  ...CARRIER_COLUMNS,
];

const roundScore = (score) => score && Number(score.toFixed(4));

/** Returns the cells that describe `patients`. Several patients are separated by " | ". */
function buildCarrierCells(patients) {
  const individuals = patients.map(getIndividual);
  const joinValues = (format) => {
    const values = individuals.map((individual) => format(individual) ?? "");
    return values.some(isPresent) ? values.join(" | ") : "";
  };
  const formatGenotype = (allele) => [formatAllele(allele), allele.zygosity?.value].join(" ").trim();
  return {
    patients: joinValues(({ label }) => label),
    patient_sex: joinValues(({ sex }) => sex?.value),
    patient_age: joinValues(({ age }) => age?.value),
    patient_genotype: joinValues(({ genotype }) => genotype.map(formatGenotype).join("; ")),
    patient_phenotypes: joinValues(({ observed }) => observed.map(({ name }) => name).join("; ")),
  };
}

/** Returns the columns of `RELATION_EXPORT_COLUMNS` that every kind of finding has. */
function buildCommonCells(finding, content) {
  const { paper } = finding;
  const spans = getBestEvidence(finding);
  return {
    document: paper.id,
    decision: getStatus(finding),
    retracted: String(paper.isRetracted === true),
    evidence: spans.length > 0 ? formatQuote(content, spans) : "",
    source: spans.length > 0 ? describeSource(content, spans[0]) : "",
  };
}

/** @param {Relation} relation */
function buildRelationCells(relation, content) {
  const { paper, type, assertion, attribution, mechanism, effect } = relation;
  const [subject, object] = listArguments(relation);
  const [ciLow, ciHigh] = effect?.ci ?? [];
  const cells = {
    ...buildCommonCells(relation, content),
    ...effect,
    ...buildCarrierCells(listDistinct([subject, object].flatMap(({ id }) => listCarriers(paper, id)))),
    type,
    assertion,
    attribution,
    mechanism,
    score: roundScore(relation.score),
    gene: getGeneName(paper, subject) ?? getGeneName(paper, object),
    ci_low: ciLow,
    ci_high: ciHigh,
  };
  for (const [role, argument] of Object.entries({ subject, object })) {
    for (const field of ["type", "id", "name"]) cells[`${role}_${field}`] = argument[field];
  }
  return cells;
}

/** Returns a decided variant or patient as a row of the table of decisions. */
function buildEntityCells(finding, content) {
  const isVariant = finding.kind === "variant";
  const type = isVariant ? "Variant" : "Patient";
  return {
    ...buildCommonCells(finding, content),
    ...buildCarrierCells(isVariant ? listCarriers(finding.paper, finding.id) : [finding]),
    type,
    gene: isVariant ? getVariantFields(finding).gene : undefined,
    subject_type: type,
    subject_id: isVariant ? getVariantFields(finding).variant_id : undefined,
    subject_name: describeEntity(finding).name,
  };
}

async function exportRelations(relations) {
  saveCsv("relations.csv", RELATION_EXPORT_COLUMNS, await mapWithContent(relations, buildRelationCells));
}

async function exportDecisions() {
  const findings = papers.filter(({ counts }) => counts).flatMap(listDecidedFindings);
  const rows = await mapWithContent(findings, (finding, content) => ({
    ...(finding.kind === "relation" ? buildRelationCells : buildEntityCells)(finding, content),
    decision: finding.decision,
  }));
  saveCsv("decisions.csv", RELATION_EXPORT_COLUMNS, rows);
}

function exportVariants(variants) {
  const rows = variants.map((variant) => ({
    ...getVariantFields(variant),
    ...buildCarrierCells(listCarriers(variant.paper, variant.id)),
    decision: getStatus(variant),
  }));
  saveCsv("variants.csv", [...report.variantColumns, "decision", ...CARRIER_COLUMNS], rows);
}

function exportGenes(genes) {
  const rows = genes.map((gene) => ({
    rank: gene.rank,
    id: gene.id,
    name: gene.name,
    score: roundScore(gene.score),
    supporting: gene.affirmed,
    contradicting: gene.negated,
    hedged: gene.hedged,
    non_human: gene.nonHuman,
    diseases: joinDistinct(rankVotes(gene.votes, "disease").map(({ name }) => name)),
    variants: joinDistinct(countVotedVariants(gene.votes).map(({ name }) => name)),
    papers: joinDistinct(gene.votes.map(({ paper }) => paper.id)),
  }));
  const counts = ["supporting", "contradicting", "hedged", "non_human"];
  saveCsv("genes.csv", ["rank", "id", "name", "score", ...counts, "diseases", "variants", "papers"], rows);
}

function exportPapers(selectedPapers) {
  const rows = selectedPapers.map((paper) => ({
    document: paper.id,
    title: paper.title,
    key_genes: paper.keyGenes.join("; "),
    retracted: String(paper.isRetracted === true),
    ...countFindings(paper),
  }));
  const counts = ["relations", "variants", "patients", "decided"];
  saveCsv("papers.csv", ["document", "title", "key_genes", ...counts, "retracted"], rows);
}
