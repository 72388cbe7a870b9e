// Applies stored items to the findings, and changes them in steps that can be undone.

/** How long to wait for further storage events, as of an import in another tab. */
const STORAGE_DEBOUNCE_MILLISECONDS = 20;

/** Each step is `{ description, finding, changes }`, and each change has the item's `previous` value. */
const undoSteps = [];
/** Dispatches `change` when findings may have been added, corrected or restored. */
const curationEvents = new EventTarget();
/** Whether every change since the last export of the training file is in that file. */
let isExported = true;

/** Returns the findings of `paper` that have a decision, with one row for each variant. */
function listDecidedFindings(paper) {
  const findings = [...paper.relations, ...listDistinctVariants(paper.variants), ...paper.patients];
  return findings.filter((finding) => finding.decision);
}

/** Recomputes the decisions and corrections of `stalePapers`. */
async function applyItems(stalePapers) {
  const applyToPaper = async (/** @type {Paper} */ paper) => {
    const content = await loadContent(paper);
    applyRelationItems(paper, content);
    applyEntityItems(paper, content);
    applyLinkItems(paper, content);
    countDecisions(paper);
    paper.version++;
  };
  await Promise.all(listDistinct(stalePapers).map(applyToPaper));
  updateBoundElements();
}

/** @param {Paper} paper */
function countDecisions(paper) {
  const findings = listDecidedFindings(paper);
  const accepted = findings.filter(({ decision }) => decision === "accepted").length;
  const corrected = paper.corrections?.filter(isEffective).length ?? 0;
  paper.counts = { accepted, rejected: findings.length - accepted, corrected };
}

/** @param {ItemChange[]} changes */
async function writeItems(changes) {
  for (const { paper, name, value } of changes) getStore(paper).setItem(name, value);
  isExported = false;
  enqueueStorageTask(saveStores);
  await applyItems(changes.flatMap(({ paper }) => papersByTag.get(paper.storageTag)));
}

/**
 * Makes `changes` as one step that can be undone. Of several changes to one item, the last holds.
 * @param {ItemChange[]} changes
 * @param {string} description
 * @param {Finding} [finding] What undoing the step returns to.
 */
function commitChanges(changes, description, finding) {
  const changeByKey = new Map(changes.map((change) => [`${change.paper.storageTag} ${change.name}`, change]));
  const finalChanges = Array.from(changeByKey.values(), (change) => ({
    ...change,
    previous: getStore(change.paper).items.get(change.name),
  }));
  if (finalChanges.length > 0) undoSteps.push({ description, finding, changes: finalChanges });
  return writeItems(finalChanges);
}

/**
 * Returns the changes that store `decisions`, a `Map` from the findings of `paper`.
 * @returns {Promise<ItemChange[]>}
 */
async function buildDecisionChanges(paper, decisions) {
  const content = await loadContent(paper);
  const selectDecisions = (isRelation) =>
    new Map(Array.from(decisions).filter(([finding]) => (finding.kind === "relation") === isRelation));
  return [
    ...buildRelationChanges(paper, content, selectDecisions(true)),
    ...buildEntityChanges(paper, content, selectDecisions(false)),
  ];
}

/**
 * @param {Finding} finding
 * @param {Decision | undefined} decision
 */
async function decideFinding(finding, decision) {
  const description = describeFinding(finding);
  if (finding.decision !== decision) {
    const changes = await buildDecisionChanges(finding.paper, new Map([[finding, decision]]));
    await commitChanges(changes, description, finding);
  }
  showStatus(`${capitalize(decision ?? "undecided")}: ${description}`);
}

/** Commits `changes` that add or correct findings, and makes the open view follow. */
async function commitEdit(changes, description, finding) {
  await commitChanges(changes, description, finding);
  curationEvents.dispatchEvent(new Event("change"));
  showStatus(description);
}

/** Reverts this tab's last step, except for items that another tab has changed. Returns its finding. */
async function undoStep() {
  const { description, finding, changes = [] } = undoSteps.pop() ?? {};
  const isUnchanged = ({ paper, name, value }) =>
    JSON.stringify(getStore(paper).items.get(name)) === JSON.stringify(value);
  const reverted = changes.filter(isUnchanged).map((change) => ({ ...change, value: change.previous }));
  await writeItems(reverted);
  curationEvents.dispatchEvent(new Event("change"));
  showStatus(reverted.length > 0 ? `Undone: ${description}` : "There is nothing to undo.");
  return reverted.length > 0 ? finding : undefined;
}

function watchOtherTabs() {
  const changedKeys = new Set();
  let timer;
  const readChanges = async () => {
    const keys = Array.from(changedKeys);
    changedKeys.clear();
    const stalePapers = await readStorageKeys(keys);
    if (stalePapers.length === 0) return;
    await applyItems(stalePapers);
    curationEvents.dispatchEvent(new Event("change"));
  };
  addEventListener("storage", ({ key }) => {
    if (key === null) return;
    changedKeys.add(key);
    clearTimeout(timer);
    timer = setTimeout(() => enqueueStorageTask(readChanges), STORAGE_DEBOUNCE_MILLISECONDS);
  });
}

/** Reads the decisions that the report's input and the browser's storage hold. */
async function loadCuration() {
  watchOtherTabs();
  addEventListener("beforeunload", (event) => {
    if (!isExported && listUnsavedStores().length > 0) event.preventDefault();
  });
  await enqueueStorageTask(async () => {
    await readStorageKeys(Object.keys(localStorage));
    await migrateLegacyItems();
    if (!isSecureContext) throw new DOMException("Web Crypto needs a secure context", "SecurityError");
  });
  papers.filter((paper) => paper.relations[0]?.given).forEach(countDecisions);
  await applyItems(papers.filter((paper) => paper.isCurated || storeByTag.has(paper.storageTag)));
}
