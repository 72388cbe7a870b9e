// Patients as the curator's corrections and decisions leave them.

/** Returns the rows of the variant that `allele` is a mention of. */
const findAlleleVariants = (paper, allele) => findVariants(paper, { spans: [allele.evidence] });

/** Returns `allele` with its corrected gene, or undefined if its variant is rejected. */
function correctAllele(paper, allele) {
  const [variant] = findAlleleVariants(paper, allele);
  if (variant?.decision === "rejected") return undefined;
  const { correction } = getVariantGene(paper, variant?.id, allele.evidence);
  if (!correction) return allele;
  const ids = listEntryIds(correction.target);
  const gene = ids.find((id) => id.startsWith("HGNC:")) ?? ids[0];
  return { ...allele, gene, gene_name: correction.target?.name, variant_id: undefined, genomic: undefined };
}

/** Returns the individual of `patient` in genolit's JSON, with corrections. */
const getIndividual = memoizeByVersion((/** @type {Patient} */ { paper, individual }) => {
  if (paper.version === 0) return individual;
  const correctTerms = (terms) => {
    const corrected = terms.map((term) => correctTerm(paper, "Phenotype", term)).filter(isPresent);
    return Array.from(Map.groupBy(corrected, ({ id }) => id).values(), ([first]) => first);
  };
  return {
    ...individual,
    diagnosis: individual.diagnosis && correctTerm(paper, "Disease", individual.diagnosis),
    genotype: individual.genotype.map((allele) => correctAllele(paper, allele)).filter(isPresent),
    observed: correctTerms(individual.observed),
    excluded: correctTerms(individual.excluded),
  };
});

function formatAllele({ gene_name: gene, dna_change: dna, protein_change: protein, variant_id: id }) {
  return prefixGeneName(gene, dna ?? protein ?? id ?? "variant");
}

/** Writes an ISO 8601 duration such as `P2Y6M` as "2 y 6 mo". */
function formatAge(duration) {
  const units = { Y: "y", M: "mo", W: "wk", D: "d" };
  const parts = Array.from(
    duration.matchAll(/([\d.]+)([YMWD])/g),
    ([, count, unit]) => `${count} ${units[unit]}`,
  );
  return parts.join(" ") || duration;
}

/** Returns the patients who are not rejected and carry the variant or gene `id` of `paper`. */
function listCarriers(paper, id) {
  const isCarried = (allele) => {
    const [variant] = findAlleleVariants(paper, allele);
    return variant && (variant.id === id || getVariantGene(paper, variant.id, allele.evidence).id === id);
  };
  return paper.patients.filter(
    (patient) => !isExcluded(patient) && getIndividual(patient).genotype.some(isCarried),
  );
}
