// Patients by phenotypes, with their genotypes. Each cell leads to its evidence.

/** The widths in rem of a phenotype's column, and of the other columns at each breakpoint. */
const PHENOTYPE_COLUMN_WIDTH = 2.2;
const PATIENT_COLUMN_WIDTHS = { wide: 58, medium: 39, narrow: 26 };

/** Returns the phenotypes of `patients`: those that the filter names first, then the most frequent. */
function rankPhenotypes(patients, { search, phenotype }) {
  const terms = patients
    .map(getIndividual)
    .flatMap(({ observed, excluded }) => [
      ...observed.map((term) => ({ ...term, weight: 1 })),
      ...excluded.map((term) => ({ ...term, weight: 0.5 })),
    ]);
  const groups = Array.from(Map.groupBy(terms, ({ id }) => id).values());
  const query = search?.trim().toLowerCase();
  const computeWeight = (group) => {
    const [{ id, name }] = group;
    const isNamed = id === phenotype || (query && `${name} ${id}`.toLowerCase().includes(query));
    return group.reduce((sum, { weight }) => sum + weight, isNamed ? terms.length : 0);
  };
  return sortItems(groups, computeWeight, true).map(([first]) => first);
}

function createPhenotypeColumn({ id, name }, state) {
  const renderCell = (patient) => {
    const individual = getIndividual(patient);
    const status = ["observed", "excluded"].find((key) => individual[key].some((term) => term.id === id));
    if (!status) return undefined;
    const href = getFindingHref(patient, individual[status].find((term) => term.id === id).evidence);
    const label = `${individual.label}: ${name} ${status}`;
    return h("a", { href, title: label, "aria-label": label }, renderStatusTile(status));
  };
  const href = formatHref("patients", { ...state, phenotype: id, page: "", columns: "" });
  return {
    label: name,
    title: h("a", { href, title: `${name} (${id})` }, h("bdi", name)),
    style: "cell",
    renderCell,
  };
}

const renderStatusTile = (status) =>
  status === "observed" ? h("span.tile.shade-2", "+") : h("span.tile.unstated", "−");

function renderPatientName(/** @type {Patient} */ patient) {
  const { paper } = patient;
  const individual = getIndividual(patient);
  const renderValue = (text, { evidence }) => h("a", { href: getFindingHref(patient, evidence) }, text);
  const values = ["sex", "age"].map(
    (name) =>
      individual[name] && renderValue(formatAttribute(name, individual[name].value), individual[name]),
  );
  if (individual.affected?.value === false) values.push(renderValue("unaffected", individual.affected));
  const paperLink = h(
    "a",
    { href: formatHref("patients", { paper: paper.id }), title: paper.title },
    h("bdi", paper.id),
  );
  return [
    h("a.evidence-link", { href: getFindingHref(patient) }, h("bdi", individual.label)),
    h("p.hint", intersperse([paperLink, ...values, renderRetraction(paper)], " · ")),
  ];
}

function listPatientColumns(phenotypes, state) {
  const renderAllele = (patient, allele) => {
    const zygosity = allele.zygosity?.value;
    const link = h("a", { href: getFindingHref(patient, allele.evidence) }, h("bdi", formatAllele(allele)));
    return h("p", link, " ", h("span.hint", { title: zygosity }, zygosity?.slice(0, 3)));
  };
  const renderDiagnosis = (patient) => {
    const { diagnosis } = getIndividual(patient);
    return (
      diagnosis && h("a", { href: getFindingHref(patient, diagnosis.evidence) }, h("bdi", diagnosis.name))
    );
  };
  const renderOthers = (patient) => {
    const { observed, excluded } = getIndividual(patient);
    const others = [...observed, ...excluded].filter((term) => !phenotypes.some(({ id }) => id === term.id));
    const title = others.map(({ name }) => name).join(", ");
    return (
      others.length > 0 &&
      h("a", { href: getFindingHref(patient, others[0].evidence), title }, `${others.length} more`)
    );
  };
  return [
    {
      label: "Patient",
      style: "person",
      getValue: ({ individual }) => individual.label,
      renderCell: renderPatientName,
    },
    {
      label: "Genotype",
      style: "genotype",
      getValue: (patient) => getIndividual(patient).genotype.map(formatAllele)[0],
      renderCell: (patient) => getIndividual(patient).genotype.map((allele) => renderAllele(patient, allele)),
    },
    {
      label: "Diagnosis",
      style: "diagnosis optional",
      getValue: (patient) => getIndividual(patient).diagnosis?.name,
      renderCell: renderDiagnosis,
    },
    ...phenotypes.map((phenotype) => createPhenotypeColumn(phenotype, state)),
    { label: "", style: "others", renderCell: renderOthers },
    DECISION_COLUMN,
  ];
}

function createPatientsView(state) {
  const columnPager = h("p.matrix-legend");
  const getColumns = (patients) => {
    const phenotypes = rankPhenotypes(patients, state);
    const count = Math.max(
      1,
      countFittingColumns(PATIENT_COLUMN_WIDTHS[getWidthClass()], PHENOTYPE_COLUMN_WIDTH),
    );
    const start = Number(state.columns) < phenotypes.length ? Math.max(0, Number(state.columns)) : 0;
    const shown = phenotypes.slice(start, start + count);
    const renderButton = (label, sign, target, isDisabled) => {
      const onclick = async () => {
        saveState(Object.assign(state, { columns: target > 0 && target }));
        await view.table.render();
        columnPager.querySelector(`[aria-label="${label}"]`)?.focus();
      };
      return h("button.small", { onclick, "aria-label": label, disabled: isDisabled }, sign);
    };
    replaceContents(
      columnPager,
      ["observed", "excluded"].map((status) => h("span", renderStatusTile(status), status)),
      phenotypes.length > count &&
        h(
          "span",
          renderButton("Previous phenotypes", "←", start - count, start === 0),
          `phenotypes ${start + 1}–${start + shown.length} of ${phenotypes.length}`,
          renderButton("Next phenotypes", "→", start + count, start + count >= phenotypes.length),
        ),
    );
    return listPatientColumns(shown, state);
  };
  const view = createFindingsView("patient", state, {
    title: "Patients",
    hint: "Each cell leads to its evidence.",
    style: "patients.matrix",
    noun: "patient",
    getColumns,
    controls: columnPager,
    actions: renderExportButton("Export phenopackets", () => exportPhenopackets(view.table.items)),
  });
  return { ...view, resize: () => view.table.render() };
}
