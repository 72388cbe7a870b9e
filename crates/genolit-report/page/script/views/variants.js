// The variant table: a row for each variant and cohort, as `--to variants` writes it.

/** Creates a column of several fields. All but the first `unlabelledCount` have their names. */
function createFieldsColumn(label, names, unlabelledCount = 1) {
  const renderField = (fields, name, index) =>
    fields[name] &&
    h("p", index >= unlabelledCount && h("span.hint", `${formatLabel(name)} `), h("bdi", fields[name]));
  const renderFields = (variant, element) =>
    replaceContents(
      element,
      names.map((name, index) => renderField(getVariantFields(variant), name, index)),
    );
  return {
    label,
    hasContent: (variant) => names.some((name) => getVariantFields(variant)[name]),
    getValue: (variant) => names.map((name) => getVariantFields(variant)[name]).find(isPresent),
    renderCell: (variant) => bindElement(h("div.fields-cell"), (element) => renderFields(variant, element)),
  };
}

/** @returns {any[]} */
function listVariantColumns(paperCounts) {
  const getGene = (variant) => getVariantFields(variant).gene;
  const getPaperCount = (variant) => paperCounts.get(getVariantFields(variant).variant_id);
  const renderName = (variant) => [
    h("a.evidence-link", { href: getFindingHref(variant) }, renderConcept(variant.fields.variant, "Variant")),
    renderExclusion(variant),
  ];
  return [
    {
      label: "Gene",
      style: "short",
      getValue: getGene,
      renderCell: (variant) => getGene(variant) && renderConcept(getGene(variant), "Gene"),
    },
    { label: "Variant", getValue: ({ fields }) => fields.variant, renderCell: renderName },
    createFieldsColumn("Identity", ["variant_id", "rs_number", "genomic", "reference", "hgvs_current"], 3),
    createFieldsColumn("Change", ["dna_change", "protein_change", "transcript", "location"], 4),
    { ...createFieldsColumn("Stated as", ["significance", "zygosity", "origin"], 3), style: "terms" },
    createFieldsColumn("Cohort", ["cohort", "count", "age", "sex", "ethnicity", "characteristics"]),
    createFieldsColumn("Cohort's disease", ["disease", "phenotypes", "body_part", "mondo_ids", "hpo_ids"]),
    createFieldsColumn("Associated with", ["associated_disease"]),
    { ...PAPER_COLUMN, style: "short" },
    {
      label: "Papers",
      style: "number short",
      hint: "The papers that report this variant, in any spelling",
      isDescending: true,
      getValue: getPaperCount,
      renderCell: (variant) => {
        const href = formatHref("variants", { id: getVariantFields(variant).variant_id });
        return getPaperCount(variant) && h("a", { href }, formatNumber(getPaperCount(variant)));
      },
    },
    DECISION_COLUMN,
  ];
}

function createVariantsView(state) {
  let columns = listVariantColumns(countVariantPapers());
  const view = createFindingsView("variant", state, {
    title: "Variants and cohorts",
    hint: "A row for each variant and each cohort that has it.",
    style: "cards.variants",
    noun: "row",
    // Columns that are empty on this page leave their width to the others.
    getColumns: (variants) =>
      columns.filter(({ hasContent }) => !hasContent || variants.length === 0 || variants.some(hasContent)),
    loadDetail: loadEvidence,
  });
  const refresh = () => {
    columns = listVariantColumns(countVariantPapers());
    return view.refresh();
  };
  return { ...view, refresh };
}
