// The rows of `--to variants`, patched to follow the curator's corrections and decisions.

/** The columns that describe a row's cohort. */
const COHORT_COLUMNS = [
  "cohort",
  "count",
  "age",
  "sex",
  "ethnicity",
  "disease",
  "phenotypes",
  "body_part",
  "characteristics",
  "hpo_ids",
];
const ID_PREFIXES = { mondo_ids: "MONDO:", hpo_ids: "HP:" };

const joinDistinct = (values) => listDistinct(values.filter(isPresent)).join("; ");

/** Returns the first of the rows of each variant. */
function listDistinctVariants(variants) {
  const groups = Map.groupBy(variants, ({ paper, id }) => `${paper.index} ${id}`);
  return Array.from(groups.values(), ([first]) => first);
}

/** Returns the relations between `variant` and a disease or phenotype, each with the role of that. */
function listVariantClaims({ paper, id }) {
  return paper.relations.flatMap((relation) => {
    if (relation.group !== "genetic" || !isListed(relation)) return [];
    if (relation.subject.id === id) return [{ relation, role: "object" }];
    return relation.object.id === id ? [{ relation, role: "subject" }] : [];
  });
}

/** Returns whether a variant is undecided, and its relations to diseases are all rejected. */
const isUnsupported = memoizeByVersion((/** @type {Variant} */ variant) => {
  if (variant.decision || !variant.paper.counts) return false;
  const claims = listVariantClaims(variant);
  return claims.length > 0 && claims.every(({ relation }) => relation.decision === "rejected");
});

/** @param {Variant} variant */
function hasRejectedCarrier({ paper, id, carrierIndex }) {
  const relation = paper.relations[carrierIndex];
  // A rejected variant keeps its cohort, so that the curator sees what was rejected.
  return (
    Boolean(relation) &&
    (relation.decision === "rejected" ||
      (!paper.rejectedVariantIds?.has(id) && hasRejectedArgument(relation)))
  );
}

/** Returns whether a row has lost its cohort, and another row stands for its variant. */
function isRedundantRow(variant) {
  if (!hasRejectedCarrier(variant)) return false;
  const rows = variant.paper.variants.filter(({ id }) => id === variant.id);
  return variant !== (rows.find((row) => !hasRejectedCarrier(row)) ?? rows[0]);
}

/** Returns the cells that list a corrected, rejected or added relation's argument, recomputed. */
function patchRelatedCells(/** @type {Variant} */ variant) {
  const { paper, id } = variant;
  const values = variant.values.map(([column, text, index, role]) => {
    return { column, text, role, relation: paper.relations[index], isAdded: false };
  });
  const claims = listVariantClaims(variant);
  for (const { relation, role } of claims.filter(({ relation }) => relation.assertion === "affirmed")) {
    const isAdded = relation.index === undefined || relation.given === "rejected";
    const text = relation[role].name;
    if (isAdded) values.push({ column: "associated_disease", text, role, relation, isAdded });
  }
  const cells = {};
  for (const [column, group] of Map.groupBy(values, (value) => value.column)) {
    const patchValue = ({ text, role, relation }) => {
      const isOwn = relation.subject.id === id || relation.object.id === id;
      if (relation.decision === "rejected" || (!isOwn && hasRejectedCarrier(variant))) return undefined;
      const { name, correction } = getArgument(relation, role);
      if (!correction) return text;
      const prefix = ID_PREFIXES[column];
      return prefix ? listEntryIds(correction.target).find((id) => id.startsWith(prefix)) : name;
    };
    const texts = group.map(patchValue);
    if (group.some(({ text, isAdded }, index) => isAdded || text !== texts[index])) {
      cells[column] = joinDistinct(texts);
    }
  }
  return cells;
}

/** Returns the cells of a row of the variant table by their column names. */
const getVariantFields = memoizeByVersion((/** @type {Variant} */ variant) => {
  if (variant.paper.version === 0) return variant.fields;
  /** @type {Record<string, string>} */
  const fields = { ...variant.fields, ...patchRelatedCells(variant) };
  const clearColumns = (columns) => columns.forEach((column) => (fields[column] = ""));
  if (hasRejectedCarrier(variant)) clearColumns(COHORT_COLUMNS);
  const { name, correction } = getVariantGene(variant.paper, variant.id, variant.spans[0]);
  if (correction) {
    clearColumns([...GENE_DERIVED_FIELDS, ...(fields.variant === fields.rs_number ? [] : ["rs_number"])]);
    fields.gene = name ?? "";
    fields.hgnc_id = listEntryIds(correction.target).find((id) => id.startsWith("HGNC:")) ?? "";
  }
  return fields;
});

/** Returns the number of papers that report each `variant_id` and have not had it rejected. */
function countVariantPapers() {
  const variants = listFindings("variant").filter((variant) => !isExcluded(variant));
  const groups = Map.groupBy(variants, (variant) => getVariantFields(variant).variant_id);
  groups.delete("");
  return new Map(Array.from(groups, ([id, rows]) => [id, new Set(rows.map(({ paper }) => paper)).size]));
}
