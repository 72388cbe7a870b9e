// One finding with all that is needed to decide it. Its header stays in view while its body scrolls.

const SHOWN_EVIDENCE_COUNT = 5;
const QUESTIONS = {
  affirmed: "Does the paper state this?",
  negated: "Does the paper deny this?",
  hedged: "Does the paper state or suggest this?",
  variant: "Does the paper report this variant?",
  patient: "Is this a person in the paper?",
};
const PATIENT_ATTRIBUTES = [
  "family",
  "sex",
  "affected",
  "age",
  "onset",
  "deceased",
  "consanguinity",
  "inheritance",
  "segregation",
];

/**
 * Returns the `bestSpans` that the card quotes first, and the other `spans` that support `finding`.
 * `span` selects one of a variant's mentions or of a patient's values.
 * @param {Finding} finding
 */
function collectEvidence(finding, content, span) {
  const bestSpans = span ? [span] : getBestEvidence(finding);
  if (finding.kind === "variant") return { bestSpans, spans: finding.spans };
  if (finding.kind === "patient") return { bestSpans, spans: finding.individual.references };
  const { evidence } = getRelationRecord(finding, content);
  return {
    bestSpans,
    spans: evidence.flatMap((pair) => ROLES.map((role) => content.record.mentions[pair[role]])),
  };
}

/**
 * Renders the card of `finding`. `decide(finding, decision)` replaces the buttons' default action,
 * and `onSelect(span)` is called when another piece of evidence is selected.
 * @param {Finding} finding
 */
function renderCard(finding, content, { span = undefined, decide = undefined, onSelect }) {
  const renderButton = (decision, label, key) => {
    // A double click's second half would decide the next finding unseen.
    const onclick = (event) => event.detail < 2 && decide(finding, decision);
    return renderDecisionButton(finding, decision, [label, h("kbd", key)], decide && onclick);
  };
  const renderParts = {
    relation: renderRelationParts,
    variant: renderVariantParts,
    patient: renderPatientParts,
  };
  const { title, facts, body } = renderParts[finding.kind](
    /** @type {any} */ (finding),
    content,
    span,
    onSelect,
  );
  const question = QUESTIONS[finding.kind === "relation" ? finding.assertion : finding.kind];
  const buttons = [renderButton("accepted", "Accept", "A"), renderButton("rejected", "Reject", "R")];
  const origin =
    finding.index === undefined && h("span.hint", "from a curator; this report's models lack it");
  return h(
    "section.card.finding",
    { "aria-label": capitalize(finding.kind) },
    h(
      "header",
      h("div.question", h("h2", question), h("span.actions", buttons)),
      title,
      h("p.facts", facts, renderRetraction(finding.paper), origin, renderExclusion(finding)),
    ),
    h("div.body", body),
  );
}

/** @param {Relation} relation */
function renderRelationParts(relation, content) {
  const record = getRelationRecord(relation, content);
  const renderSide = (role) => {
    const argument = getArgument(relation, role);
    const url = getDatabaseUrl(argument.id, getKind(argument.type));
    const link = url ? renderExternalLink(url, argument.id) : formatLabel(argument.type);
    const button = renderCorrectButton(relation.paper, content, argument);
    return h("div.argument", renderArgument(relation, role), h("span.ids", link, button));
  };
  const novelty = isPresent(record.novel) && (record.novel ? "new in this paper" : "background");
  return {
    title: h(
      "div.arguments",
      renderSide("subject"),
      h("span.type", formatLabel(relation.type)),
      renderSide("object"),
    ),
    facts: [
      renderAssertion(relation),
      isPresent(relation.score) && h("span", h("span.hint", "score "), renderGauge(relation.score)),
      renderEffect(relation),
      h("span.hint", intersperse([describeClaim(relation), !relation.attribution && novelty], " · ")),
    ],
    body: [renderEvidenceList(record, content), renderReasons(record)],
  };
}

/** Renders each sentence once, best first. The first path is drawn, and the others on request. */
function renderEvidenceList({ evidence }, content) {
  const pairs = evidence.map((pair) => ({
    path: pair.path,
    mentions: ROLES.map((role) => content.record.mentions[pair[role]]),
  }));
  const getSentenceKey = ({ mentions }) =>
    String(mentions.map((mention) => findSentence(content, mention).start));
  const groups = Array.from(Map.groupBy(pairs, getSentenceKey).values());
  const renderItem = ([{ path, mentions }], index) => {
    const picture = path && [h("summary", "Dependency path"), renderPath(path, mentions[0], mentions[1])];
    return h(
      "li",
      renderEvidence(content, mentions),
      picture && h("details", { open: index === 0 }, picture),
    );
  };
  const hiddenCount = groups.length - SHOWN_EVIDENCE_COUNT;
  return h(
    "ol.evidence-list",
    groups.slice(0, SHOWN_EVIDENCE_COUNT).map(renderItem),
    hiddenCount > 0 && h("li.hint", `${formatNumber(hiddenCount)} more are marked in the paper.`),
  );
}

/** Renders what `--explain` adds. */
function renderReasons({ reasons }) {
  const renderItem = ({ feature, weight }) =>
    h("li", h("b", `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`), " ", feature);
  return (
    reasons && h("details.reasons", h("summary", "The model's reasons"), h("ul", reasons.map(renderItem)))
  );
}

/** Writes `dna_change` as "DNA change". */
const formatTerm = (term) =>
  capitalize(formatLabel(term))
    .replace(/^(Dna|Hgnc|Hgvs|Hpo)\b/, (acronym) => acronym.toUpperCase())
    .replace(/^Rs\b/, "rs");

/** Renders `[term, ...values]` rows as a description list, without those that have no value. */
function renderProperties(rows) {
  const presentRows = rows.filter(([, ...values]) => values.flat().some(isPresent));
  return h(
    "dl.properties",
    presentRows.map(([term, ...values]) => [h("dt", formatTerm(term)), h("dd", values)]),
  );
}

/** Renders a button that selects the evidence at `span`. */
function renderEvidenceButton(label, span, selectedSpan, onSelect) {
  const isSelected = selectedSpan !== undefined && isSameSpan(span, selectedSpan);
  return h("button.value", { onclick: () => onSelect(span), "aria-pressed": String(isSelected) }, label);
}

/** @param {Variant} variant */
function renderVariantParts(variant, content, span, onSelect) {
  const { paper, spans } = variant;
  const {
    paper: _paper,
    evidence: _evidence,
    retracted: _retracted,
    gene,
    variant: name,
    ...fields
  } = getVariantFields(variant);
  const { correction } = getVariantGene(paper, variant.id, spans[0]);
  const button =
    variant.index !== undefined && renderCorrectButton(paper, content, { ...spans[0], type: "Variant" });
  const mentions = spans.map((own) =>
    renderEvidenceButton(content.slice(own.start, own.end), own, span, onSelect),
  );
  const renderCarrier = (patient) =>
    h("a", { href: getFindingHref(patient) }, h("bdi", patient.individual.label));
  const carriers = intersperse(listCarriers(paper, variant.id).map(renderCarrier), ", ");
  return {
    title: h(
      "p.name",
      gene && renderConcept(gene, "Gene", Boolean(correction)),
      renderConcept(name, "Variant"),
      button,
    ),
    facts: [],
    body: [
      renderEvidence(content, span ? [{ ...span, type: "Variant" }] : getBestEvidence(variant)),
      renderProperties([...Object.entries(fields), ["patients", carriers], ["mentions", mentions]]),
    ],
  };
}

function formatAttribute(name, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return name === "age" || name === "onset" ? formatAge(value) : value;
}

/** @param {Patient} patient */
function renderPatientParts(patient, content, span, onSelect) {
  const individual = getIndividual(patient);
  const { label, diagnosis, genotype, observed, excluded } = individual;
  const renderValue = (text, evidence) => renderEvidenceButton(text, evidence, span, onSelect);
  const renderTerm =
    (type) =>
    ({ id, name, evidence }) => {
      const isSelected = span !== undefined && isSameSpan(evidence, span);
      const button =
        isSelected &&
        renderCorrectButton(patient.paper, content, { ...evidence, type, id }, `Change ${name}…`);
      return { value: renderValue(name, evidence), button };
    };
  const renderAllele = (allele) => {
    const details = [allele.zygosity, allele.phase, allele.origin].filter(isPresent);
    const values = details.map(({ value, evidence }) => renderValue(value, evidence));
    return h("p", renderValue(formatAllele(allele), allele.evidence), values);
  };
  const terms = {
    diagnosis: [diagnosis].filter(isPresent).map(renderTerm("Disease")),
    observed: observed.map(renderTerm("Phenotype")),
    excluded: excluded.map(renderTerm("Phenotype")),
  };
  const attributes = PATIENT_ATTRIBUTES.filter((name) => individual[name]).map((name) => {
    const { value, evidence } = individual[name];
    return [name, renderValue(formatAttribute(name, value), evidence)];
  });
  const termRows = Object.entries(terms).map(([name, items]) => [name, items.map(({ value }) => value)]);
  const correctButtons = Object.values(terms).flatMap((items) => items.map(({ button }) => button));
  const spans = span ? [span] : getBestEvidence(patient);
  return {
    title: h("p.name", h("bdi", label)),
    facts: [],
    body: [
      spans.length > 0 && renderEvidence(content, spans),
      h("p.buttons", correctButtons),
      renderProperties([["genotype", genotype.map(renderAllele)], ...termRows, ...attributes]),
    ],
  };
}
