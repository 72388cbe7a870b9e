// Sums the votes of relations into a ranking, as `genolit rank` does. Their weights come with the report.

/** Returns whether `id` is from a database, so that papers can be compared by it. */
const isSharedId = (id, type) => Boolean(id) && getDatabaseUrl(id, getKind(type)) !== undefined;

/** Returns the gene that the gene or variant `cause` of a relation counts for, if it is known. */
function findRankedGene(/** @type {Relation} */ { paper, vote }, /** @type {Argument} */ cause) {
  const kind = getKind(cause.type);
  const gene = kind === "Variant" ? getVariantGene(paper, cause.id, cause) : cause;
  // The report's vote names the human ortholog of an animal gene.
  if (vote && !gene.correction)
    return { id: vote.gene[0], name: vote.gene[1], isNonHuman: Boolean(vote.taxon) };
  const isKnown = gene.correction ? Boolean(gene.id) : isSharedId(gene.id, "Gene");
  return isKnown && (kind === "Gene" || kind === "Variant") ? { id: gene.id, name: gene.name } : undefined;
}

/** Returns what a relation adds to the ranking unless it is rejected, or undefined if nothing. */
const getVote = memoizeByVersion((/** @type {Relation} */ relation) => {
  const { paper, vote, assertion } = relation;
  if (!vote && (relation.group !== "genetic" || paper.version === 0)) return undefined;
  const [subject, object] = listArguments(relation);
  const [cause, disease] = CONDITION_KINDS.has(getKind(object.type)) ? [subject, object] : [object, subject];
  const gene = findRankedGene(relation, cause);
  const hasDisease = disease.correction ? disease.id !== "" : vote || isSharedId(disease.id, disease.type);
  if (!gene || !hasDisease) return undefined;
  const isAccepted = relation.decision === "accepted";
  const weight = isAccepted ? (vote?.acceptedWeight ?? 1) : (vote?.weight ?? relation.score ?? 1);
  const variant = vote ? vote.variant : getKind(cause.type) === "Variant" && cause.name;
  // The report gives no weight to a negation that does not dispute the gene's role.
  return { paper, gene, disease, assertion, weight, variant, isCounted: vote?.weight !== null };
});

/** Returns the votes of those `relations` that count. */
function listVotes(relations) {
  const votes = [];
  for (const relation of relations) {
    const vote = getVote(relation);
    if (vote?.isCounted && !relation.paper.isRetracted && !isExcluded(relation)) votes.push(vote);
  }
  return votes;
}

/** Returns the score and the paper counts of one gene or disease from its `votes`. */
function sumVotes(votes) {
  const total = { score: 0, affirmed: 0, negated: 0, hedged: 0, nonHuman: 0 };
  for (const paperVotes of Map.groupBy(votes, ({ paper }) => paper).values()) {
    // A paper counts once: as affirmed if it has a finding, else as negated, else as hedged.
    const assertion = ASSERTIONS.find((name) => paperVotes.some((vote) => vote.assertion === name));
    const group = paperVotes.filter((vote) => vote.assertion === assertion);
    total[assertion]++;
    total.score += report.assertionWeights[assertion] * Math.max(...group.map(({ weight }) => weight));
    if (assertion === "affirmed" && group.every(({ gene }) => gene.isNonHuman)) total.nonHuman++;
  }
  return { ...total, score: Math.max(total.score, 0) };
}

/** Ranks the genes or diseases of `votes`, as `key` says. Each result keeps its own votes. */
function rankVotes(votes, key) {
  const ranking = Array.from(
    Map.groupBy(votes, (vote) => vote[key].id),
    ([id, ownVotes]) => {
      // Papers may name one id in several ways.
      const { name } = ownVotes.reduce((best, vote) => (vote.weight > best.weight ? vote : best))[key];
      return { id, name, votes: ownVotes, ...sumVotes(ownVotes) };
    },
  );
  return ranking.sort(
    (left, right) =>
      right.score - left.score ||
      right.affirmed - left.affirmed ||
      left.negated - right.negated ||
      (left.id < right.id ? -1 : 1),
  );
}

/** Returns the `name` and `paperCount` of each variant that `votes` affirm, most papers first. */
function countVotedVariants(votes) {
  const affirmed = votes.filter(({ variant, assertion }) => variant && assertion === "affirmed");
  const groups = Array.from(Map.groupBy(affirmed, ({ variant }) => variant));
  const counts = groups.map(([name, group]) => ({
    name,
    paperCount: new Set(group.map(({ paper }) => paper)).size,
  }));
  return counts.sort((left, right) => right.paperCount - left.paperCount);
}
