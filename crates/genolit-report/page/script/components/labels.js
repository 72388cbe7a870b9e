// Small elements that several views share. Each has a word or a sign beside its colour.

const ASSERTION_SIGNS = { affirmed: "+", negated: "−", hedged: "?" };
const ATTRIBUTION_LABELS = { own: "own finding", cited: "cited" };

/** How each kind of mention is shown. Any other has the style `patient`, and its name as its tag. */
const MENTION_STYLES = new Map([
  ["Gene", { style: "gene", tag: "G" }],
  ["GeneFamily", { style: "gene", tag: "GF" }],
  ["Variant", { style: "variant", tag: "V" }],
  ["VariantClass", { style: "variant", tag: "VC" }],
  ["Disease", { style: "disease", tag: "D" }],
  ["Phenotype", { style: "phenotype", tag: "P" }],
  ["Chemical", { style: "chemical", tag: "C" }],
  ["Species", { style: "organism", tag: "S" }],
  ["CellLine", { style: "organism", tag: "CL" }],
]);

const getMentionStyle = (type = "") =>
  MENTION_STYLES.get(getKind(type)) ?? { style: "patient", tag: formatLabel(type) };

/** Renders `name` in the style of its mention `type`. */
function renderConcept(name, type, isCorrected = false) {
  const { style, tag } = getMentionStyle(type);
  const title = formatLabel(type) + (isCorrected ? ", corrected" : "");
  return h(`bdi.concept.${style}`, { "data-tag": isCorrected ? `${tag} ✎` : tag, title }, name);
}

function renderArgument(relation, role) {
  const { type, correction } = getArgument(relation, role);
  return renderConcept(formatArgument(relation, role), type, correction !== undefined);
}

function renderAssertion({ assertion }) {
  const sign = h("b", { "aria-hidden": "true" }, ASSERTION_SIGNS[assertion]);
  return h(`span.badge.${assertion}`, sign, assertion);
}

const renderRetraction = (paper) => paper.isRetracted && h("span.badge.retracted", "retracted");

/** Renders `value` with a bar that is `fraction` of the way full. */
function renderGauge(value, fraction = value) {
  if (value === undefined) return undefined;
  const bar = h("span.bar");
  bar.style.setProperty("--fraction", Math.min(fraction, 1));
  return h("span.gauge", value.toFixed(2), bar);
}

/** @param {Relation} relation */
function renderEffect({ effect }) {
  if (!effect) return undefined;
  const { odds_ratio: oddsRatio, hazard_ratio: hazardRatio, ci, p_value: pValue } = effect;
  const p = pValue > 0 && pValue < 1e-4 ? pValue.toExponential() : pValue;
  const parts = [
    isPresent(oddsRatio) && h("b", `OR ${oddsRatio}`),
    isPresent(hazardRatio) && h("b", `HR ${hazardRatio}`),
    ci && h("span", `CI ${ci[0]}–${ci[1]}`),
    isPresent(p) && h("span", `p ${p}`),
  ];
  return h("span.effect", intersperse(parts, " "));
}

/** Returns a relation's mechanism and attribution in words. */
function describeClaim({ mechanism, attribution }) {
  return [mechanism && formatLabel(mechanism), ATTRIBUTION_LABELS[attribution]].filter(isPresent).join(" · ");
}

/** Renders why `finding` counts as rejected, if that is not its own decision. */
function renderExclusion(finding) {
  const reason =
    finding.kind === "variant" ? "its relations are rejected" : "its variant or patient is rejected";
  return bindElement(h("span.exclusion"), (element) =>
    replaceContents(element, finding.decision !== "rejected" && isExcluded(finding) && reason),
  );
}

const renderPaperLink = (paper, href) => [
  h("a.evidence-link", { href, title: paper.title }, h("bdi", paper.id)),
  " ",
  renderRetraction(paper),
];

/** Renders a view's heading, with a line that explains it and the buttons that act on its rows. */
const renderHeading = (title, hint, ...actions) =>
  h("header.heading", h("h1", title), h("p.hint", hint), h("span.actions", actions));
