// Relations as the curator's corrections and decisions leave them.

/**
 * Returns `argument` with its correction.
 * @param {Paper} paper
 * @param {Argument} argument
 * @returns {Argument}
 */
function correctArgument(paper, argument) {
  if (!paper.correctionsBySpan?.size || getKind(argument.type) === "Variant") return argument;
  const type = getCorrectionType(argument.type);
  const correction = findCorrection(paper, type, argument, argument.id);
  if (!correction) return argument;
  const { id = "", name = correction.text } = correction.target ?? {};
  return { ...argument, type, id, name, correction };
}

const getArgument = (relation, role) => correctArgument(relation.paper, relation[role]);
const listArguments = (relation) => ROLES.map((role) => getArgument(relation, role));

/**
 * Returns the `{ id, name, correction }` of the gene of the variant `id`, which is mentioned at `span`.
 * @param {Paper} paper
 */
function getVariantGene(paper, id, span) {
  const [name, geneId] = paper.genes.get(id) ?? [];
  const correction = findCorrection(paper, "Gene", span, geneId);
  return correction
    ? { id: correction.target?.id, name: correction.target?.name, correction }
    : { id: geneId, name };
}

/** Returns the name of the gene of `argument`, if that is a variant. */
function getGeneName(paper, argument) {
  return getKind(argument.type) === "Variant" ? getVariantGene(paper, argument.id, argument).name : undefined;
}

const prefixGeneName = (gene, name) => (gene && !name.includes(gene) ? `${gene} ${name}` : name);

/** Returns the name of an argument of `relation`. A variant's gene comes first. */
function formatArgument(relation, role) {
  const argument = getArgument(relation, role);
  return prefixGeneName(getGeneName(relation.paper, argument), argument.name || argument.id);
}

/**
 * Returns whether `relation` rests on a rejected variant or patient.
 * @param {Relation} relation
 */
function hasRejectedArgument({ paper, subject, object }) {
  const isRejected = ({ type, id, end }) =>
    paper.rejectedVariantIds.has(id) || (getKind(type) === "Cohort" && paper.rejectedReferenceEnds.has(end));
  return paper.rejectedVariantIds !== undefined && (isRejected(subject) || isRejected(object));
}

/** Returns whether `finding` counts as rejected, by its own decision or by those that it rests on. */
function isExcluded(finding) {
  if (finding.decision === "rejected") return true;
  if (finding.kind === "relation") return hasRejectedArgument(finding);
  return finding.kind === "variant" && isUnsupported(finding);
}

/** @param {Finding} finding */
function describeFinding(finding) {
  if (finding.kind === "patient") return finding.individual.label;
  if (finding.kind === "variant")
    return prefixGeneName(getVariantFields(finding).gene, finding.fields.variant);
  const [subject, object] = ROLES.map((role) => formatArgument(finding, role));
  const assertion = finding.assertion === "affirmed" ? "" : ` (${finding.assertion})`;
  return `${subject} – ${formatLabel(finding.type)} – ${object}${assertion}`;
}

/** Returns `relation` in genolit's JSON, with corrections. `mentions` are the paper's curated ones. */
function buildCuratedRelation(relation, content, mentions) {
  const curated = { ...getRelationRecord(relation, content) };
  for (const role of ROLES) {
    const best = curated.evidence[0][role];
    const { type, id, name } = getArgument(relation, role);
    const getId = (index) => {
      const { ids, local_id: localId } = mentions[index];
      return ids.includes(id) ? id : (ids[0] ?? localId ?? `#${index}`);
    };
    if (!curated.evidence.some((pair) => mentions[pair[role]].isCorrected)) continue;
    // A correction may have moved only some of the concept's mentions.
    curated.evidence = curated.evidence.filter((pair) => getId(pair[role]) === getId(best));
    curated[role] = { type, id: getId(best), name };
  }
  return curated;
}

/** Returns the key genes of `paper`. One whose mentions were all corrected takes their new entry. */
function listKeyGenes(paper, content) {
  const { key_genes: keyGenes, mentions } = content.record;
  if (!paper.corrections?.length) return keyGenes;
  const correctGene = (gene) => {
    const ownMentions = mentions.filter(({ ids }) => ids.includes(gene.id));
    const corrections = ownMentions.map((mention) => findCorrection(paper, "Gene", mention, gene.id));
    if (corrections.length === 0 || !corrections.every(isPresent)) return gene;
    const { target } = corrections[0];
    return target && { ...gene, id: target.id, name: target.name };
  };
  const corrected = keyGenes.map(correctGene).filter(isPresent);
  return Array.from(Map.groupBy(corrected, ({ id }) => id).values(), ([best]) => best);
}
