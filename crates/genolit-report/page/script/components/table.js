// A table that sorts and paginates. Only the rows of one page are ever in the document.

const PAGE_SIZES = [25, 100, 1000];
const collator = new Intl.Collator("en", { numeric: true });

/** Returns `items` in the order of `getValue`, with those that have no value last. */
function sortItems(items, getValue, isDescending = false) {
  let keys = items.map(getValue);
  if (keys.some((key) => typeof key === "string")) {
    // Collating is slow, so each distinct name is ranked only once.
    const names = listDistinct(keys).filter(isPresent).sort(collator.compare);
    const rankByName = new Map(names.map((name, rank) => [name, rank]));
    keys = keys.map((key) => rankByName.get(key));
  }
  const sign = isDescending ? -1 : 1;
  const numbers = Float64Array.from(keys, (key) => (isPresent(key) ? sign * key : Infinity));
  const order = Array.from(numbers.keys()).sort((left, right) => numbers[left] - numbers[right] || 0);
  return order.map((index) => items[index]);
}

/**
 * Shows `getItems()`, and keeps its order and page in `state`, and in the address unless it `isTransient`.
 *
 * A column has a `label`, a `renderCell(item)`, and perhaps a `style` and a `hint`. It sorts if it has
 * a `getValue(item)`, at first from the highest if it `isDescending`. `getColumns` gets the page's
 * items, or none when it is asked only for those that sort. `loadDetail(item)` may resolve to a line
 * below an item's cells.
 */
class Table {
  #options;
  #table = h("table");
  #range = h("span", { role: "status" });
  #previous = h("button", { onclick: () => this.#turnPage(-1) }, "← Previous");
  #next = h("button", { onclick: () => this.#turnPage(1) }, "Next →");
  #itemByBody = new WeakMap();
  /** The items of all pages, in order. */
  items = [];
  element = h("div.table");

  constructor(options) {
    this.#options = options;
    const sizes = PAGE_SIZES.map((size) => [String(size), formatNumber(size)]);
    const sizeSelect = renderSelect("Rows", options.state, "size", sizes, () => this.restart());
    const pager = h("div.pager", this.#range, h("span.actions", sizeSelect, this.#previous, this.#next));
    appendContents(this.element, [h("div.scroller", this.#table), pager]);
    this.#table.setAttribute("aria-label", `${capitalize(options.noun)}s`);
  }

  get #pageSize() {
    return PAGE_SIZES.find((size) => size === Number(this.#options.state.size)) ?? PAGE_SIZES[0];
  }

  /** The label of the column that it is sorted by, after a minus if the highest comes first. */
  get #order() {
    return this.#options.state.sort ?? this.#options.order ?? "";
  }

  /** The item whose row has the focus. */
  get focusedItem() {
    return this.#itemByBody.get(document.activeElement.closest(".table > .scroller > table > tbody"));
  }

  /** Returns the element of `item`, if that is on the current page. */
  findBody(item) {
    return Array.from(this.#table.tBodies).find((body) => this.#itemByBody.get(body) === item);
  }

  /** Asks for the items again. */
  refresh() {
    const { getItems, getColumns } = this.#options;
    const label = this.#order.replace(/^-/, "");
    const column = getColumns([]).find((column) => column.getValue && column.label === label);
    this.items = column ? sortItems(getItems(), column.getValue, this.#order.startsWith("-")) : getItems();
    return this.render();
  }

  /** Refreshes it from the first page, as after a filter has changed. */
  restart() {
    delete this.#options.state.page;
    this.#saveState();
    return this.refresh();
  }

  /** Turns to the page of `item`. */
  revealItem(item) {
    const page = Math.floor(this.items.indexOf(item) / this.#pageSize) + 1;
    this.#options.state.page = page > 1 ? page : undefined;
    return this.render();
  }

  /** Moves the focus by `step` items, also across pages. */
  async moveFocus(step) {
    const bodies = Array.from(this.#table.tBodies);
    const firstVisible = this.#itemByBody.get(bodies.find(isOnScreen) ?? bodies[0]);
    const item = this.focusedItem ? this.items[this.items.indexOf(this.focusedItem) + step] : firstVisible;
    if (item === undefined) return;
    if (!this.findBody(item)) await this.revealItem(item);
    this.#focusItem(item);
    this.findBody(item)?.scrollIntoView({ block: "nearest" });
  }

  #saveState() {
    if (!this.#options.isTransient) saveState(this.#options.state);
  }

  #focusItem(item) {
    const body = this.findBody(item);
    (body?.querySelector(".evidence-link") ?? body?.querySelector("a"))?.focus({ preventScroll: true });
  }

  async #turnPage(step) {
    const { state } = this.#options;
    state.page = Math.max(1, (Number(state.page) || 1) + step);
    this.#saveState();
    await this.render();
    this.#table.tHead.scrollIntoView({ block: "nearest" });
    this.#focusItem(this.#itemByBody.get(this.#table.tBodies[0]));
  }

  async #sortBy({ label, isDescending }) {
    const [first, second] = isDescending ? [`-${label}`, label] : [label, `-${label}`];
    this.#options.state.sort = this.#order === first ? second : first;
    await this.restart();
    this.#table.querySelector("[aria-sort] button")?.focus();
  }

  #getPage() {
    const pageCount = Math.max(1, Math.ceil(this.items.length / this.#pageSize));
    const page = Math.min(Math.max(1, Math.floor(this.#options.state.page) || 1), pageCount);
    const offset = (page - 1) * this.#pageSize;
    return { page, pageCount, offset, items: this.items.slice(offset, offset + this.#pageSize) };
  }

  /** Renders the current page. */
  render = keepLatest(
    this.element,
    () => Promise.all(this.#getPage().items.map((item) => this.#options.loadDetail?.(item))),
    (details) => {
      const { page, pageCount, offset, items } = this.#getPage();
      const { getColumns, noun } = this.#options;
      const [columns, total, focusedItem] = [getColumns(items), this.items.length, this.focusedItem];
      const headers = columns.map((column) => this.#renderHeader(column));
      const bodies = items.map((item, index) => this.#renderBody(item, columns, details[index]));
      replaceContents(this.#table, h("thead", h("tr", headers)), bodies);
      if (focusedItem) this.#focusItem(focusedItem);
      const range =
        pageCount > 1 ? `${formatNumber(offset + 1)}–${formatNumber(offset + items.length)} of ` : "";
      this.#range.textContent = total > 0 ? range + formatCount(total, noun) : `No ${noun} to show.`;
      [this.#previous.disabled, this.#next.disabled] = [page === 1, page === pageCount];
      this.#next.parentElement.hidden = total <= PAGE_SIZES[0];
    },
  );

  #renderHeader(column) {
    const { label, getValue, style, hint, title } = column;
    const direction = this.#order === label ? "ascending" : this.#order === `-${label}` && "descending";
    const content = getValue ? h("button", { onclick: () => this.#sortBy(column) }, label) : (title ?? label);
    return h("th", { scope: "col", class: style, title: hint, "aria-sort": getValue && direction }, content);
  }

  #renderBody(item, columns, detail) {
    const cells = columns.map(({ renderCell, style, label }) =>
      h("td", { class: style, "data-label": label }, renderCell(item)),
    );
    const body = h(
      "tbody",
      h("tr", cells),
      detail && h("tr.detail", h("td", { colspan: columns.length }, detail)),
    );
    this.#itemByBody.set(body, item);
    return item.kind ? bindElement(body, () => body.classList.toggle("excluded", isExcluded(item))) : body;
  }
}

/** Returns the keys that move through the rows of `table`. */
const createStepKeys = (table) => ({ j: () => table.moveFocus(1), k: () => table.moveFocus(-1) });

/**
 * Creates the view of a table of the findings of `kind`, with its filter, export and review buttons.
 * `options` are those of a `Table`, and the view's `title`, `hint`, `style` and further `actions`.
 */
function createFindingsView(kind, state, options) {
  const notice = h("p.notice", { role: "status" });
  const getItems = () => {
    const { items, hiddenCount } = FILTERS[kind](state);
    replaceContents(notice, renderHiddenNotice(kind, state, hiddenCount));
    return items;
  };
  const table = new Table({ state, getItems, ...options });
  const openReview = () => {
    location.hash = formatHref("review", { ...state, kind, sort: "", page: "", size: "", columns: "" });
  };
  const heading = renderHeading(
    options.title,
    options.hint,
    renderExportButton("Export CSV", () => CSV_EXPORTS[kind](table.items)),
    options.actions,
    h("button.primary", { onclick: openReview }, "Review these"),
  );
  const controls = h(
    "div.controls",
    FILTER_CONTROLS[kind](state, () => table.restart()),
    options.controls,
  );
  const getTarget = () => ({ finding: table.focusedItem, element: table.findBody(table.focusedItem) });
  return {
    table,
    element: h(`div.${options.style}`, heading, controls, options.summary, notice, table.element),
    ready: table.refresh(),
    refresh: () => table.refresh(),
    keys: { ...createStepKeys(table), ...createDecisionKeys(getTarget) },
  };
}

/** Returns how many columns of `columnWidth` fit beside `fixedWidth`, both in rem. */
function countFittingColumns(fixedWidth, columnWidth) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.floor((document.querySelector("main").clientWidth / rem - fixedWidth) / columnWidth);
}
