// One paper beside its relations, variants or patients.

const FINDING_KINDS = ["relation", "variant", "patient"];

/** Returns the findings of `kind` in `paper` in the order of its list. */
function listPaperFindings(paper, kind) {
  const findings = getFindings(paper, kind).filter(isListed);
  if (kind !== "relation")
    return findings.filter((finding) => kind === "patient" || !isRedundantRow(finding));
  const getGroupRank = ({ group }) => RELATION_GROUPS.findIndex(([name]) => name === group);
  return sortItems(
    sortItems(findings, ({ score }) => score, true),
    getGroupRank,
  );
}

/** @param {Finding} finding */
function renderFindingLabel(finding) {
  if (finding.kind === "patient") {
    const { label, genotype, observed } = getIndividual(finding);
    const details = [...genotype.map(formatAllele), formatCount(observed.length, "phenotype")];
    return [h("bdi", label), " ", h("span.hint", details.join(" · "))];
  }
  if (finding.kind === "variant") {
    return [
      renderConcept(describeFinding(finding), "Variant"),
      " ",
      h("span.hint", getVariantFields(finding).cohort),
    ];
  }
  const [subject, object] = ROLES.map((role) => renderArgument(finding, role));
  const assertion = finding.assertion !== "affirmed" && renderAssertion(finding);
  return [subject, " ", h("span.hint", formatLabel(finding.type)), " ", object, " ", assertion];
}

/** Parses a span such as "10-14", and returns it if it lies in the paper's text. */
function parseSpan(text, content) {
  const span = unpackSpan(
    /** @type {any} */ (
      /^(\d+)-(\d+)$/
        .exec(text ?? "")
        ?.slice(1)
        .map(Number) ?? []
    ),
  );
  return span.start <= span.end && span.end <= content.length ? span : undefined;
}

/** Renders the box that finds text in a paper. Enter goes to the next match, and Shift+Enter back. */
function renderTextSearch(content, onMatch) {
  const counter = h("span.hint", { role: "status" });
  let [matches, index] = [[], 0];
  const showMatch = () => {
    const position =
      matches.length > 0 ? `${formatNumber(index + 1)} of ${formatNumber(matches.length)}` : "No match";
    counter.textContent = input.value.trim() === "" ? "" : position;
    onMatch(matches[index]);
  };
  const oninput = () => {
    [matches, index] = [findTextSpans(content, input.value, false), 0];
    showMatch();
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    index = (index + (event.shiftKey ? matches.length - 1 : 1)) % Math.max(matches.length, 1);
    showMatch();
  };
  const attributes = { type: "search", placeholder: "Search this paper", "aria-label": "Search this paper" };
  const input = h("input", attributes, { spellcheck: "false", oninput, onkeydown });
  return h("span.text-search", input, counter);
}

async function createPaperView(state) {
  const paper = paperById.get(state.id ?? "");
  if (!paper) return { element: h("p.empty", "This report has no such paper.") };
  const content = await loadContent(paper);
  const requestedKind = FINDING_KINDS.find((kind) => state[kind] !== undefined);
  let kind =
    requestedKind ?? FINDING_KINDS.find((kind) => getFindings(paper, kind).some(isListed)) ?? "relation";
  // A link whose finding is gone selects nothing, and never another finding.
  let selected = requestedKind
    ? getFindings(paper, kind)[Number(state[kind])]
    : listPaperFindings(paper, kind)[0];
  let span = parseSpan(state.span, content);

  const renderLink = (finding) => {
    const onclick = (event) => {
      event.preventDefault();
      selectFinding(finding);
    };
    return h(
      "a",
      { href: getFindingHref(finding), onclick, "aria-current": finding === selected && "true" },
      renderFindingLabel(finding),
    );
  };
  const getColumns = () => [
    { label: "In this paper", renderCell: renderLink },
    ...(kind === "relation"
      ? [{ label: "Score", style: "optional", renderCell: ({ score }) => renderGauge(score) }]
      : []),
    { ...DECISION_COLUMN, getValue: undefined },
  ];
  const table = new Table({
    state: {},
    noun: "finding",
    getItems: () => listPaperFindings(paper, kind),
    getColumns,
    isTransient: true,
  });
  const tabs = h("div.tabs", { role: "group", "aria-label": "Findings" });
  const saveSelection = () => saveState(selected ? getFindingState(selected, span) : { id: paper.id });
  const onSelect = (selectedSpan) => {
    span = selectedSpan;
    saveSelection();
  };
  const workspace = new Workspace({ sidebar: h("div.list-pane", tabs, table.element), onSelect });

  const renderTab = (ownKind) => {
    const findings = listPaperFindings(paper, ownKind);
    const onclick = async () => {
      kind = ownKind;
      await selectFinding(findings[0]);
      tabs.querySelector("[aria-pressed=true]").focus();
    };
    const count = h("span.count", formatNumber(findings.length));
    return h(
      "button",
      { onclick, "aria-pressed": String(ownKind === kind) },
      `${capitalize(ownKind)}s`,
      count,
    );
  };
  const render = async (scrolls) => {
    workspace.showPaper(paper, content);
    if (selected && !isListed(selected)) selected = undefined;
    if (selected) workspace.showFinding(selected, content, span, scrolls);
    else workspace.showMessage(h("p.card.empty", `No ${kind} is selected.`));
    replaceContents(tabs, FINDING_KINDS.map(renderTab));
    table.refresh();
    await table.revealItem(selected);
    table.findBody(selected)?.scrollIntoView({ block: "nearest" });
  };
  const selectFinding = (finding) => {
    [selected, span] = [finding, undefined];
    saveSelection();
    return render(true);
  };
  const createStep = (step) => async () => {
    const next = table.items[Math.max(0, table.items.indexOf(selected) + step)];
    if (next) await selectFinding(next);
    if (table.focusedItem) table.findBody(selected)?.querySelector("a").focus({ preventScroll: true });
  };
  await render(false);

  const keys = {
    j: createStep(1),
    k: createStep(-1),
    n: () => showRelationDialog(paper, content),
    m: () => showMarkDialog(paper, content),
    ...createDecisionKeys(() => workspace.getTarget()),
  };
  const toolbar = h(
    "div.toolbar",
    renderTextSearch(content, (match) => workspace.article.selectMatch(match)),
    h(
      "span.actions",
      h("button", { onclick: keys.n }, "Add relation…", h("kbd", "N")),
      // The button must not take the selection that the dialog starts from.
      h(
        "button",
        { onclick: keys.m, onmousedown: (event) => event.preventDefault() },
        "Mark name…",
        h("kbd", "M"),
      ),
      renderExportButton("Export CSV", () => CSV_EXPORTS[kind](table.items)),
    ),
  );
  const onShown = () => {
    table.findBody(selected)?.scrollIntoView({ block: "nearest" });
    if (requestedKind) workspace.article.scrollToEvidence();
  };
  const element = h("div.paper.fill", toolbar, workspace.element);
  return { element, keys, title: paper.title, tab: "papers", onShown, refresh: () => render(false) };
}
