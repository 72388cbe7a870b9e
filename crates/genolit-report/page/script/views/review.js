// Offers the findings that a filter selects, one at a time.

const REVIEW_ORDERS = [
  ["doubt", "Least certain first"],
  ["paper", "Paper by paper"],
  ["score", "Highest score first"],
];

/** Orders `findings` for review. Those without a score come late, and those of retracted papers last. */
function orderForReview(findings, order) {
  const getCertainty = ({ score }) => (isPresent(score) ? Math.abs(score - 0.5) : undefined);
  let queue =
    order === "score" ? sortItems(findings, ({ score }) => score, true) : sortItems(findings, getCertainty);
  if (order === "paper") queue = Array.from(Map.groupBy(queue, ({ paper }) => paper).values()).flat();
  return sortItems(queue, ({ paper }) => (paper.isRetracted ? 1 : 0));
}

function createReviewView(state) {
  const kind = FINDING_KINDS.find((name) => name === state.kind) ?? "relation";
  const [progress, notice, origin] = [h("span.progress"), h("span.notice"), h("p.origin.hint")];
  let [rows, findings, queue, position] = [[], [], [], 0];
  let isLoading = false;
  /** A filter on accepted or rejected findings offers those again. Otherwise decided ones are skipped. */
  const isPending = (finding) => DECISIONS.includes(state.decision) || getStatus(finding) === "undecided";

  const decide = async (finding, decision) => {
    // Keys decide only the finding that is on the screen.
    if (isLoading) return;
    isLoading = true;
    await decideFinding(finding, decision);
    const next = queue.findIndex((other, index) => index > position && isPending(other));
    await goTo(next < 0 ? queue.length : next);
  };
  const workspace = new Workspace({ sidebar: origin, decide });
  const showCurrent = keepLatest(
    workspace.element,
    () => queue[position] && loadContent(queue[position].paper),
    (content, scrolls) => {
      const finding = queue[position];
      isLoading = false;
      replaceContents(
        origin,
        finding && ["From ", h("a", { href: getFindingHref(finding) }, h("bdi", finding.paper.title))],
      );
      if (finding) workspace.showFinding(finding, content, undefined, scrolls);
      else {
        workspace.showPaper(undefined);
        workspace.showMessage(renderEnd());
      }
      updateBoundElements();
      if (queue[position + 1]) loadContent(queue[position + 1].paper);
    },
  );
  const goTo = (index) => {
    [position, isLoading] = [Math.min(Math.max(index, 0), queue.length), true];
    return showCurrent(true);
  };
  const undoAndReturn = async () => {
    const finding = await undoStep();
    if (finding?.kind !== kind || !isListed(finding)) return;
    if (!queue.includes(finding)) queue.splice(position, 0, finding);
    await goTo(queue.indexOf(finding));
  };
  const restart = () => {
    const { items, hiddenCount } = FILTERS[kind](state);
    [rows, findings] = [items, kind === "variant" ? listDistinctVariants(items) : items];
    queue = orderForReview(findings.filter(isPending), state.order);
    replaceContents(notice, renderHiddenNotice(kind, state, hiddenCount));
    return goTo(0);
  };
  const countUndecided = () => findings.filter((finding) => getStatus(finding) === "undecided").length;
  const renderEnd = () => {
    if (findings.length === 0) return h("p.card.empty", `No ${kind} fits the filter.`);
    const skippedCount = countUndecided();
    return h(
      "div.card.empty",
      h(
        "p",
        skippedCount > 0
          ? `That was the last. You skipped ${formatNumber(skippedCount)}.`
          : "All of these are decided.",
      ),
      skippedCount > 0 && h("button", { onclick: restart }, "Offer them again"),
      h("button.primary", { popovertarget: "decisions" }, "Export…"),
    );
  };

  const keys = {
    ...createDecisionKeys(() => workspace.getTarget(), decide),
    j: () => goTo(position + 1),
    k: () => goTo(position - 1),
    u: undoAndReturn,
  };
  const renderAction = (label, key, isEnabled) => {
    const button = h("button", { onclick: keys[key] }, label, h("kbd", key.toUpperCase()));
    return bindElement(button, () => (button.disabled = !isEnabled()));
  };
  bindElement(progress, () => {
    const decidedCount = findings.length - countUndecided();
    const bar = h("progress", { value: decidedCount, max: findings.length || 1, "aria-hidden": "true" });
    replaceContents(
      progress,
      bar,
      `${formatNumber(decidedCount)} of ${formatNumber(findings.length)} decided`,
    );
  });
  const toolbar = h(
    "div.toolbar",
    h("h1", "Review"),
    progress,
    notice,
    h(
      "span.actions",
      renderAction("Undo", "u", () => undoSteps.length > 0),
      renderAction("Back", "k", () => position > 0),
      renderAction("Skip", "j", () => position < queue.length),
      renderExportButton("Export CSV", () => CSV_EXPORTS[kind](rows)),
    ),
  );
  const onChange = () => {
    saveState(state);
    restart();
  };
  // The other filters differ among the kinds.
  const changeKind = () => (location.hash = formatHref("review", { kind: state.kind, search: state.search }));
  const kindOptions = FINDING_KINDS.map((name) => [name, `${capitalize(name)}s`]);
  const controls = h(
    "div.controls",
    renderSelect("Findings", state, "kind", kindOptions, changeKind),
    FILTER_CONTROLS[kind](state, onChange),
    kind === "relation" && renderSelect("Order", state, "order", REVIEW_ORDERS, onChange),
  );
  return {
    element: h("div.review.fill", controls, toolbar, workspace.element),
    ready: restart(),
    keys,
    refresh: () => !isLoading && showCurrent(false),
    onShown: () => workspace.article?.scrollToEvidence(),
  };
}
