// Controls that write to a view's state, and the buttons and keys that decide findings.

const MIN_SCORES = ["0.5", "0.6", "0.7", "0.8", "0.9"];
const ANY_OPTION = ["", "Any"];

const toOptions = (values) => values.map((value) => [value, capitalize(formatLabel(value))]);

/** Renders a labelled list of `[value, text]` options for `state[name]`. The first is the default. */
function renderSelect(label, state, name, options, onChange) {
  let isPointerInput = false;
  const [onpointerdown, onkeydown] = [() => (isPointerInput = true), () => (isPointerInput = false)];
  const onchange = ({ target }) => {
    state[name] = target.selectedIndex > 0 ? target.value : undefined;
    // Or else the next A, meant to accept, would select "Any".
    if (isPointerInput) target.blur();
    onChange();
  };
  const items = options.map(([value, text]) => new Option(text, value, false, value === state[name]));
  const select = h("select", { name, onchange, onpointerdown, onkeydown }, items);
  return h("label.control", h("span", label), select);
}

function renderSearchBox(state, placeholder, onChange) {
  const oninput = ({ target }) => {
    state.search = target.value;
    onChange();
  };
  const attributes = { type: "search", placeholder, value: state.search, spellcheck: "false", oninput };
  return h("label.control.search", h("span", "Search"), h("input", attributes));
}

/** Renders `state[name]` with a button that removes it from the filter. */
function renderFilterChip(state, name, content) {
  const onclick = () => (location.hash = formatHref(getRoute().view, { ...state, [name]: "", page: "" }));
  const button = h("button", { onclick, "aria-label": `Remove the filter by ${name}` }, "✕");
  return h("span.chip", content, button);
}

function renderRelationFilters(state, onChange) {
  const relations = listFindings("relation");
  const renderValues = (label, name) => {
    const values = listDistinct(relations.map((relation) => relation[name])).filter(isPresent);
    const options = [ANY_OPTION, ...toOptions(values.sort())];
    return values.length > 0 && renderSelect(label, state, name, options, onChange);
  };
  const renderChip = (name, type) => {
    const vote = state[name] && relations.map(getVote).find((vote) => vote?.[name].id === state[name]);
    const content = [
      renderConcept(vote?.[name]?.name ?? state[name], type),
      renderDatabaseLink(state[name], type),
    ];
    return renderFilterChip(state, name, content);
  };
  const scores = MIN_SCORES.map((score) => [score, `≥ ${score}`]);
  return [
    renderSearchBox(state, "Name or id", onChange),
    renderSelect("Pairs", state, "group", availableGroups, onChange),
    renderValues("Type", "type"),
    renderSelect("Assertion", state, "assertion", [ANY_OPTION, ...toOptions(ASSERTIONS)], onChange),
    renderValues("Attribution", "attribution"),
    renderValues("Mechanism", "mechanism"),
    renderSelect("Score", state, "score", [ANY_OPTION, ...scores], onChange),
    renderSelect("Effect size", state, "effect", [ANY_OPTION, ["stated", "Stated"]], onChange),
    renderSelect(
      "Decision",
      state,
      "decision",
      [ANY_OPTION, ...toOptions(["undecided", ...DECISIONS])],
      onChange,
    ),
    state.gene && renderChip("gene", "Gene"),
    state.disease && renderChip("disease", "Disease"),
  ];
}

function renderEntityDecisionFilter(state, onChange) {
  const options = [["", "Not rejected"], ...toOptions(["undecided", ...DECISIONS, "any"])];
  return renderSelect("Decision", state, "decision", options, onChange);
}

function renderVariantFilters(state, onChange) {
  const options = [
    ANY_OPTION,
    ["cohort", "A cohort"],
    ["associated_disease", "An associated disease"],
    ["significance", "A significance"],
  ];
  return [
    renderSearchBox(state, "Gene, variant or disease", onChange),
    renderSelect("With", state, "having", options, onChange),
    renderEntityDecisionFilter(state, onChange),
    state.id && renderFilterChip(state, "id", renderConcept(state.id, "Variant")),
  ];
}

function renderPatientFilters(state, onChange) {
  const affectedOptions = [ANY_OPTION, ["yes", "Affected"], ["no", "Unaffected or unknown"]];
  const listTerms = () => listFindings("patient").flatMap((patient) => getIndividual(patient).observed);
  const term = state.phenotype && listTerms().find(({ id }) => id === state.phenotype);
  return [
    renderSearchBox(state, "Phenotype, gene or variant", onChange),
    renderSelect("Status", state, "affected", affectedOptions, onChange),
    renderSelect("Genotype", state, "genotype", [ANY_OPTION, ["stated", "Stated"]], onChange),
    renderEntityDecisionFilter(state, onChange),
    state.phenotype &&
      renderFilterChip(state, "phenotype", renderConcept(term?.name ?? state.phenotype, "Phenotype")),
    state.paper && renderFilterChip(state, "paper", h("bdi", `Paper ${state.paper}`)),
  ];
}

const FILTER_CONTROLS = {
  relation: renderRelationFilters,
  variant: renderVariantFilters,
  patient: renderPatientFilters,
};

/** Returns the notice on the `hiddenCount` findings that match `state` but for a filter's default. */
function renderHiddenNotice(kind, state, hiddenCount) {
  if (hiddenCount === 0) return undefined;
  const [text, change] =
    kind === "relation"
      ? [`Pairs hides ${formatCount(hiddenCount, "other matching relation")}.`, { group: "all" }]
      : [`Decision hides ${formatCount(hiddenCount, "rejected row")}.`, { decision: "any" }];
  return [
    text,
    " ",
    h("a", { href: formatHref(getRoute().view, { ...state, ...change, page: "" }) }, "Show all"),
  ];
}

const renderExportButton = (label, onclick) => h("button", { onclick }, label);

/** Renders a button that shows whether `finding` has this `decision`, and by default toggles it. */
function renderDecisionButton(finding, decision, label, onclick) {
  const name = `${decision === "accepted" ? "Accept" : "Reject"} ${describeFinding(finding)}`;
  const sign = h("span", { "aria-hidden": "true" }, decision === "accepted" ? "✓" : "✗");
  const toggle = () => decideFinding(finding, finding.decision === decision ? undefined : decision);
  const attributes = { "aria-label": name, title: name, onclick: onclick ?? toggle };
  const button = h(`button.decision.${decision}`, attributes, sign, label);
  return bindElement(button, () => button.setAttribute("aria-pressed", finding.decision === decision));
}

const DECISION_COLUMN = {
  label: "Decision",
  style: "decide",
  getValue: (finding) => finding.decision,
  renderCell: (finding) =>
    h(
      "span.decisions",
      DECISIONS.map((decision) => renderDecisionButton(finding, decision)),
    ),
};

/**
 * Returns the keys that decide the finding that `getTarget` returns with the element that shows it.
 * If that element is not on the screen, a key only scrolls to it.
 */
function createDecisionKeys(getTarget, decide = decideFinding) {
  const createHandler = (decision) => (event) => {
    const { finding, element } = getTarget() ?? {};
    if (event.repeat) return undefined;
    if (!finding) return showStatus("Nothing is selected. J selects the next finding.");
    if (isOnScreen(element)) return decide(finding, decision);
    element.scrollIntoView({ block: "center", inline: "start" });
    return showStatus(`Not decided, because it was not on the screen: ${describeFinding(finding)}`);
  };
  return { a: createHandler("accepted"), r: createHandler("rejected") };
}
