// Exports patients. The report holds what `--to individuals` and `--to phenopackets` write for each;
// these functions patch that to follow the curator's corrections and decisions.

const ALLELE_COLUMNS = [
  "gene",
  "gene_id",
  "transcript",
  "dna_change",
  "protein_change",
  "variant_id",
  "zygosity",
  "phase",
  "origin",
  "evidence",
];
/** The phenopacket schema requires a disease. Mondo's root stands for an unknown one. */
const UNKNOWN_DISEASE = { id: "MONDO:0000001", name: "disease" };

/** Returns a row for each allele of `patient` that is not rejected, or one row if there is none. */
function buildPatientRows(/** @type {Patient} */ patient, /** @type {Content} */ content, columns) {
  const { paper, individual } = patient;
  const curated = getIndividual(patient);
  const shared = { decision: getStatus(patient) };
  if (patient.index === undefined) return [{ paper: paper.id, individual: individual.label, ...shared }];
  Object.assign(shared, { diagnosis: curated.diagnosis?.name, diagnosis_id: curated.diagnosis?.id });
  for (const key of ["observed", "excluded"]) {
    shared[key] = curated[key].map(({ name }) => name).join("; ");
    shared[`${key}_ids`] = curated[key].map(({ id }) => id).join("; ");
  }
  const rows = parseCsv(content.exports[patient.index].csv).map((cells) => ({
    ...Object.fromEntries(columns.map((column, index) => [column, cells[index]])),
    ...shared,
  }));
  if (individual.genotype.length === 0) return rows;
  const alleleRows = individual.genotype.flatMap((allele, index) => {
    const corrected = correctAllele(paper, allele);
    if (!corrected) return [];
    return {
      ...rows[index],
      gene: corrected.gene_name,
      gene_id: corrected.gene,
      variant_id: corrected.variant_id,
    };
  });
  const emptyCells = Object.fromEntries(ALLELE_COLUMNS.map((column) => [column, ""]));
  return alleleRows.length > 0 ? alleleRows : [{ ...rows[0], ...emptyCells }];
}

async function exportPatients(patients) {
  const [columns] = parseCsv(report.individualsHeader);
  const rows = await mapWithContent(patients, (patient, content) =>
    buildPatientRows(patient, content, columns),
  );
  saveCsv("patients.csv", [...columns, "decision"], rows.flat());
}

/** Applies the corrections of the alleles of `patient` to a phenopacket's genomic `interpretations`. */
function patchInterpretations({ paper, individual }, interpretations) {
  return interpretations.filter((interpretation, index) => {
    const allele = individual.genotype[index];
    const corrected = correctAllele(paper, allele);
    if (corrected && corrected !== allele) {
      const descriptor = interpretation.variantInterpretation.variationDescriptor;
      descriptor.geneContext = corrected.gene && { valueId: corrected.gene, symbol: corrected.gene_name };
      descriptor.expressions = descriptor.expressions.filter(({ value }) => value !== allele.genomic);
    }
    return corrected;
  });
}

/** Returns the phenopacket of `patient`, or undefined if the patient is not affected. */
function buildPhenopacket(/** @type {Patient} */ patient, /** @type {Content} */ content) {
  const line = content.exports[patient.index]?.phenopacket;
  if (!line) return undefined;
  const { paper, individual } = patient;
  const phenopacket = JSON.parse(line);
  const toClass = ({ id, name }) => ({ id, label: name });

  const seenKeys = new Set();
  phenopacket.phenotypicFeatures = phenopacket.phenotypicFeatures.filter((feature) => {
    const term = individual[feature.excluded ? "excluded" : "observed"].find(
      ({ id }) => id === feature.type.id,
    );
    const corrected = correctTerm(paper, "Phenotype", term);
    if (!corrected) return false;
    feature.type = toClass(corrected);
    const key = `${corrected.id} ${feature.excluded}`;
    return !seenKeys.has(key) && seenKeys.add(key);
  });
  const disease = toClass(getIndividual(patient).diagnosis ?? UNKNOWN_DISEASE);
  for (const entry of phenopacket.diseases ?? []) entry.term = disease;
  phenopacket.interpretations = phenopacket.interpretations?.filter(({ diagnosis }) => {
    diagnosis.disease = disease;
    diagnosis.genomicInterpretations = patchInterpretations(patient, diagnosis.genomicInterpretations);
    return diagnosis.genomicInterpretations.length > 0;
  });
  if (phenopacket.interpretations?.length === 0) delete phenopacket.interpretations;
  return phenopacket;
}

async function exportPhenopackets(patients) {
  const phenopackets = (await mapWithContent(patients, buildPhenopacket)).filter(isPresent);
  const omittedCount = patients.length - phenopackets.length;
  const omission =
    omittedCount > 0 ? `, without ${formatNumber(omittedCount)} not known to be affected,` : "";
  const lines = phenopackets.map((phenopacket) => `${JSON.stringify(phenopacket)}\n`);
  saveFile("phenopackets.jsonl", lines, formatCount(phenopackets.length, "patient") + omission);
}

const CSV_EXPORTS = { relation: exportRelations, variant: exportVariants, patient: exportPatients };
