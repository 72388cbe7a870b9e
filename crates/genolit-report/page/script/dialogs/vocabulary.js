// Searches the genes, diseases and phenotypes that the page holds.

/** In the order of the elements in `#vocabulary`. */
const VOCABULARY_TYPES = ["Gene", "Disease", "Phenotype"];
const MAX_SEARCH_RESULTS = 30;
const IGNORED_WORDS = new Set(["of", "the", "and"]);
const GREEK_NAMES = { α: "alpha", β: "beta", γ: "gamma", δ: "delta", ε: "epsilon", κ: "kappa" };

const vocabularyCache = new Map();

/** Returns the words of `text` much as the lexicon's keys have them: in lower case, without signs. */
function listKeyWords(text) {
  const letters = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|['’]s\b/gu, "");
  const words = letters.replace(/[α-εκ]/g, (letter) => GREEK_NAMES[letter]).split(/[^\p{L}\d]+/u);
  return words.filter((word) => word !== "" && !IGNORED_WORDS.has(word));
}

function parseVocabularyLine(line) {
  const [id, name, equivalents, description, paperCount, synonyms] = line.split("\t");
  const key = listKeyWords(name).join("");
  const text = ` ${key} ${synonyms} ${description.toLowerCase()} `;
  return { id, name, equivalents, description, paperCount: Number(paperCount), key, text };
}

/** Resolves to the entries of `type`, which are unpacked at the first call. */
function loadVocabulary(type) {
  const unpackEntries = async ({ children }) => {
    const element = children[VOCABULARY_TYPES.indexOf(type)];
    const table = element.textContent === "" ? "" : await unpackElement(element).text();
    return table.split("\n").filter(isPresent).map(parseVocabularyLine);
  };
  if (!vocabularyCache.has(type)) vocabularyCache.set(type, unpackEntries(getElement("vocabulary")));
  return vocabularyCache.get(type);
}

/**
 * Returns the best of `entries` for `query`, which is a name, a synonym or an id. An id that no entry
 * has, such as that of an animal's gene, is returned as an entry of its own.
 */
function searchVocabulary(entries, query) {
  const toResult = (entry) => ({ ...entry, equivalents: entry.equivalents.split(" ").filter(isPresent) });
  const id = query.trim();
  if (/^[A-Za-z]+:\w+$/.test(id)) {
    const hasId = (entry) =>
      ` ${entry.id} ${entry.equivalents} `.toLowerCase().includes(` ${id.toLowerCase()} `);
    const matches = entries.filter(hasId).slice(0, MAX_SEARCH_RESULTS).map(toResult);
    return matches.length > 0
      ? matches
      : [{ id, name: id, equivalents: [], description: "not in the vocabulary" }];
  }
  const words = listKeyWords(query);
  const key = words.join("");
  if (key === "") return [];
  const getRank = (entry) => {
    const rank = [
      entry.key === key,
      entry.text.includes(` ${key} `),
      entry.key.startsWith(key),
      entry.key.includes(key),
    ];
    return [...rank, true].indexOf(true);
  };
  const matches = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  const ranked = matches.map((entry) => ({ entry, rank: getRank(entry) }));
  ranked.sort(
    (left, right) =>
      left.rank - right.rank ||
      right.entry.paperCount - left.entry.paperCount ||
      left.entry.name.length - right.entry.name.length,
  );
  // A MeSH heading and its Mondo term are one result.
  const best = ranked.slice(0, 2 * MAX_SEARCH_RESULTS).map(({ entry }) => toResult(entry));
  const groups = Map.groupBy(best, (entry) => `${entry.id} ${entry.equivalents[0]}`);
  return Array.from(groups.values(), ([first]) => first).slice(0, MAX_SEARCH_RESULTS);
}

/** A search box with its results, of which one is selected. The arrow keys move the selection. */
class EntryPicker {
  #results = [];
  #list = h("div.entries", { role: "radiogroup", "aria-label": "Entries" });
  #input;

  constructor(type, query) {
    const onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      // Enter must not select a result of the previous query.
      if (step || (event.key === "Enter" && this.#list.ariaBusy)) event.preventDefault();
      if (step) this.#selectResult(this.#getSelectedIndex() + step);
    };
    const attributes = {
      type: "search",
      value: query,
      spellcheck: "false",
      placeholder: "Name, synonym or id",
    };
    this.#input = h("input", attributes, { oninput: () => this.search(), onkeydown });
    this.type = type;
    this.element = h(
      "div.picker",
      h("label.control", h("span", "Search the vocabulary"), this.#input),
      this.#list,
    );
    this.search();
  }

  /** @returns {Entry | undefined} */
  get entry() {
    const result = this.#results[this.#getSelectedIndex()];
    return result && { id: result.id, name: result.name, equivalents: result.equivalents };
  }

  focus() {
    this.#input.focus();
    this.#input.select();
  }

  /** Searches for `query`, or else for what the box holds. */
  search(query = this.#input.value) {
    if (query !== this.#input.value) this.#input.value = query;
    return this.#showResults();
  }

  #showResults = keepLatest(
    this.#list,
    () => loadVocabulary(this.type),
    (entries) => {
      this.#results = searchVocabulary(entries, this.#input.value);
      const renderResult = ({ id, name, equivalents, description }) => {
        const details = h("span.hint", intersperse([description, [id, ...equivalents].join(" ")], " · "));
        return h(
          "label",
          h("input", { type: "radio", name: "entry" }),
          h("span", h("b", name), " ", details),
        );
      };
      replaceContents(
        this.#list,
        this.#results.length > 0 ? this.#results.map(renderResult) : h("p.hint", "No entry."),
      );
      this.#input.setCustomValidity(this.#results.length > 0 ? "" : "Search for an entry, or type its id.");
      this.#selectResult(0);
    },
  );

  #getSelectedIndex() {
    return Array.from(this.#list.querySelectorAll("input")).findIndex(
      (/** @type {any} */ radio) => radio.checked,
    );
  }

  #selectResult(index) {
    const radio = this.#list.querySelectorAll("input")[index];
    if (!radio) return;
    radio.checked = true;
    radio.parentElement.scrollIntoView({ block: "nearest" });
  }
}
