// Builds elements and shows messages. Strings only ever become text nodes and attribute values.

const STATUS_MILLISECONDS = 8000;
/** An element is on the screen if this many pixels from its top are. */
const VISIBLE_HEIGHT = 120;

/** @type {(id: string) => any} */
const getElement = (id) => document.getElementById(id);

/**
 * Creates an element, as in `h("td.number", { title: "Score", onclick }, "0.93")`.
 * @param {string} selector
 * @returns {any}
 */
function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return appendContents(element, contents);
}

function svg(tag, ...contents) {
  return appendContents(document.createElementNS("http://www.w3.org/2000/svg", tag), contents);
}

/** Adds children, and the attributes and listeners of plain objects. Skips absent values. */
function appendContents(element, contents) {
  for (const content of contents.flat(Infinity).filter(isPresent)) {
    if (content.constructor !== Object) {
      element.append(content);
      continue;
    }
    for (const [name, value] of Object.entries(content)) {
      if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
      else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
    }
  }
  return element;
}

function replaceContents(element, ...contents) {
  element.replaceChildren();
  return appendContents(element, contents);
}

function isPresent(value) {
  return value !== undefined && value !== null && value !== false && value !== "";
}

function intersperse(items, separator) {
  return items.filter(isPresent).flatMap((item, index) => (index > 0 ? [separator, item] : [item]));
}

const listDistinct = (items) => Array.from(new Set(items));

/** Runs `update` on `element` now, and again whenever a decision changes. */
function bindElement(element, update) {
  element.classList.add("bound");
  element.update = () => update(element);
  element.update();
  return element;
}

function updateBoundElements() {
  document.querySelectorAll(".bound").forEach((/** @type {any} */ element) => element.update());
}

/** Wraps `load` so that `show` gets the result of only its latest call. */
function keepLatest(element, load, show) {
  let callCount = 0;
  return async (...args) => {
    const callNumber = ++callCount;
    element.setAttribute("aria-busy", "true");
    const result = await load(...args);
    if (callNumber !== callCount) return;
    show(result, ...args);
    element.removeAttribute("aria-busy");
  };
}

/**
 * Returns whether `element` is in the viewport, and neither clipped nor covered.
 * @param {Element} element
 */
function isOnScreen(element) {
  const { left, top, height } = element.getBoundingClientRect();
  const inset = 6;
  const offsets = [inset, Math.min(height, VISIBLE_HEIGHT) - inset];
  return offsets.every((offset) => element.contains(document.elementFromPoint(left + inset, top + offset)));
}

const formatNumber = new Intl.NumberFormat("en").format;
const formatCount = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** Writes `Positive_Correlation` and `GeneFamily` as words. */
const formatLabel = (label) => label.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

let statusTimer;

/** Shows a transient `message`, which screen readers speak. */
function showStatus(message) {
  getElement("status").textContent = message;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => getElement("status").replaceChildren(), STATUS_MILLISECONDS);
}

/** Shows a persistent `message`, or none. */
function showWarning(message) {
  replaceContents(getElement("warning"), message).hidden = !message;
}

/** Opens the modal dialog. `onSubmit` runs when its form is valid, and then the dialog closes. */
function showDialog(title, contents, onSubmit) {
  const dialog = getElement("dialog");
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    onSubmit(event.submitter);
  };
  const cancel = h("button", { type: "button", onclick: () => dialog.close(), "aria-label": "Cancel" }, "✕");
  const header = h("header", h("h2", { id: "dialog-title" }, title), cancel);
  replaceContents(dialog, h("form", { onsubmit }, header, contents)).showModal();
}

addEventListener("error", (event) => showWarning(`This page has failed: ${event.message}`));
addEventListener("unhandledrejection", (event) => showWarning(`This page has failed: ${event.reason}`));
