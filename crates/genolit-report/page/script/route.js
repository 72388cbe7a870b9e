// The address's fragment holds the view and its state, so that Back, reloads and bookmarks work.

/** @param {State} state */
function formatHref(view, state = {}) {
  const query = String(new URLSearchParams(Object.entries(state).filter(([, value]) => isPresent(value))));
  return `#${view}${query && "?"}${query}`;
}

const getPaperHref = (paper) => formatHref("paper", { id: paper.id });

/**
 * Returns the state of the paper view that selects `finding`, and the evidence at `span` if given.
 * @param {Finding} finding
 * @param {Span} [span]
 */
function getFindingState(finding, span) {
  const { paper, kind } = finding;
  const index = getFindings(paper, kind).indexOf(finding);
  return { id: paper.id, [kind]: index, span: span && `${span.start}-${span.end}` };
}

const getFindingHref = (finding, span) => formatHref("paper", getFindingState(finding, span));

/** Returns the current view's name, and its state as an object of strings. */
function getRoute() {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  return { view: view || "genes", state: Object.fromEntries(new URLSearchParams(query)) };
}

/** Writes a view's changed `state` to the address, without a new history entry. */
function saveState(state) {
  history.replaceState(history.state, "", formatHref(getRoute().view, state));
}
