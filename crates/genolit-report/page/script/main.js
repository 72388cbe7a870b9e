// Starts the page.
//
// A view turns a state into `{ element, keys }`. It may add a promise that it is `ready`, a `title`,
// the `tab` that it belongs to, and the callbacks `onShown`, `resize` and `refresh`, which follows a
// change of the curation.

/** @type {Map<string, (state: State) => any>} */
const VIEWS = new Map(
  Object.entries({
    genes: createGenesView,
    relations: createRelationsView,
    variants: createVariantsView,
    patients: createPatientsView,
    papers: createPapersView,
    paper: createPaperView,
    review: createReviewView,
  }),
);

const mainElement = document.querySelector("main");
const viewTabs = Array.from(document.querySelectorAll("nav a"), (/** @type {HTMLElement} */ tab) => tab);
let currentView;

const COMMON_KEYS = {
  u: undoStep,
  "/": () => /** @type {HTMLElement} */ (mainElement.querySelector("input[type=search]"))?.focus(),
  "?": () => getElement("keys").togglePopover(),
};

async function buildView() {
  const { view: name, state } = getRoute();
  const view = await (VIEWS.get(name) ?? createGenesView)(state);
  await view.ready;
  return { tab: VIEWS.has(name) ? name : "genes", title: capitalize(name), ...view };
}

const showView = keepLatest(mainElement, buildView, (view) => {
  currentView = view;
  document.title = `${view.title} · ${report.title} · genolit`;
  for (const tab of viewTabs) tab.ariaCurrent = tab.dataset.view === view.tab ? "page" : "false";
  document.querySelectorAll(":popover-open").forEach((/** @type {HTMLElement} */ box) => box.hidePopover());
  getElement("dialog").close();
  replaceContents(mainElement, view.element).focus({ preventScroll: true });
  updateBoundElements();
  scrollTo(0, history.state?.scroll ?? 0);
  view.onShown?.();
});

function handleKey(event) {
  // While a view loads, its keys would act on the one that it replaces.
  if (event.ctrlKey || event.metaKey || event.altKey || getElement("dialog").open || mainElement.ariaBusy)
    return;
  if (event.target.matches("input[type=search], select")) {
    if (event.key !== "Escape" && !(event.key === "Enter" && event.target.matches("input"))) return;
    event.preventDefault();
    return mainElement.focus({ preventScroll: true });
  }
  const action = { ...COMMON_KEYS, ...currentView?.keys }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event);
}

/** Before a link is followed, saves the position that Back and the view's tab return to. */
function savePosition({ target }) {
  if (!target.closest("a[href^='#']")) return;
  history.replaceState({ scroll: scrollY }, "");
  // The open view's own tab resets it.
  const tab = viewTabs.find(({ dataset }) => dataset.view === getRoute().view);
  tab?.setAttribute("href", tab.contains(target) ? formatHref(tab.dataset.view) : location.hash || "#genes");
}

function connectDecisionMenu() {
  bindElement(getElement("decided"), (badge) => {
    const [accepted, rejected, corrected] = ["accepted", "rejected", "corrected"].map((name) =>
      papers.reduce((sum, { counts }) => sum + (counts?.[name] ?? 0), 0),
    );
    badge.textContent = formatNumber(accepted + rejected + corrected);
    const corrections = corrected > 0 ? `, ${formatCount(corrected, "correction")}` : "";
    getElement("totals").textContent =
      `${formatNumber(accepted)} accepted, ${formatNumber(rejected)} rejected${corrections}`;
    getElement("export-table").disabled = accepted + rejected === 0;
    getElement("export-training").disabled = !papers.some(hasCuration);
  });
  getElement("export-table").onclick = exportDecisions;
  getElement("export-training").onclick = exportReviews;
  getElement("import").onclick = () => getElement("import-file").click();
  getElement("import-file").onchange = async ({ target }) => {
    if (target.files.length > 0) await importReviews(target.files[0]);
    target.value = "";
    showView();
  };
}

async function startPage() {
  getElement("title").textContent = report.title;
  history.scrollRestoration = "manual";
  await loadCuration();
  connectDecisionMenu();
  curationEvents.addEventListener("change", () => currentView?.refresh?.());
  addEventListener("resize", () => currentView?.resize?.());
  addEventListener("keydown", handleKey);
  addEventListener("click", savePosition, { capture: true });
  addEventListener("hashchange", () => showView());
  await showView();
}

startPage();
