// A paper for reading: its key genes, its highlighted text and tables, and what it names.

const SHOWN_KEY_GENE_COUNT = 6;
const LISTED_CONCEPT_COUNT = 200;
const MAX_TABLE_COLUMNS = 1000;
const LEGEND = [
  ["Gene", "Gene"],
  ["Variant", "Variant"],
  ["Disease", "Disease"],
  ["Phenotype", "Phenotype"],
  ["Chemical", "Chemical"],
  ["Species", "Species or cell line"],
  ["", "Patients and other"],
];

/** The styles that the legend has switched off, for all papers. */
const hiddenStyles = new Set();

/**
 * The pane that shows a paper. Its text is a list of blocks: the passages, and the text between them.
 * A new selection renders only the blocks that it touches, so a long paper is quick to step through.
 */
class Article {
  #content;
  #blocks;
  #text = h("div.text");
  #summary = h("div");
  #concepts = h("div");
  /** Spans with a `style`: "evidence", "selected", "best" or "match". */
  #highlights = [];
  #correctionsJson;

  /**
   * @param {Paper} paper
   * @param {Content} content
   */
  constructor(paper, content) {
    this.paper = paper;
    this.#content = content;
    this.#blocks = listBlocks(content);
    appendContents(this.#text, layOutBlocks(this.#blocks));
    bindMentionEvents(this.#text, paper, content);
    const paperLink = h("a", { href: getPaperHref(paper) }, "Paper ", h("bdi", paper.id));
    const article = h(
      "article.card",
      h("p.source", paperLink, renderPublisherLink(paper)),
      paper.isRetracted && h("p.retraction", "Retracted or deleted. Nothing in it counts as a finding."),
      this.#summary,
      this.#text,
      renderLegend(content.record, () => this.#renderMentions()),
    );
    this.element = h("div.reading", article, this.#concepts);
    this.refresh();
  }

  /** Renders the mentions again if the paper's corrections have changed. */
  refresh() {
    const correctionsJson = JSON.stringify(this.paper.corrections ?? []);
    if (correctionsJson !== this.#correctionsJson) this.#renderMentions();
    this.#correctionsJson = correctionsJson;
  }

  /**
   * Highlights `spans` with their sentences, and scrolls to the first of `bestSpans` if `scrolls`.
   * @param {TypedSpan[]} bestSpans
   * @param {TypedSpan[]} spans
   */
  selectEvidence(bestSpans, spans, scrolls = true) {
    const withStyle = (style) => (span) => ({ start: span.start, end: span.end, type: span.type, style });
    const allSpans = [...bestSpans, ...spans];
    const sentences = allSpans.map((span) => findSentence(this.#content, span));
    this.#setHighlights([
      ...sentences.map(withStyle("evidence")),
      ...allSpans.map(withStyle("selected")),
      ...bestSpans.map(withStyle("best")),
    ]);
    this.#pinColumns(bestSpans);
    setTabStop(this.#text, this.#text.querySelector(".mention.best") ?? this.#text.querySelector(".mention"));
    if (scrolls) this.scrollToEvidence();
  }

  scrollToEvidence() {
    this.#scrollTo(this.#text.querySelector(".best"));
  }

  /** Highlights and shows the search match at `span`, or none. */
  selectMatch(span) {
    const others = this.#highlights.filter(({ style }) => style !== "match");
    this.#setHighlights(span ? [...others, { ...span, style: "match" }] : others);
    this.#scrollTo(this.#text.querySelector(".match"));
  }

  #scrollTo(element) {
    if (!element || !this.element.isConnected) return;
    // A table scrolls within the pane, so it comes first.
    for (const scroller of [element.closest(".scroller"), this.element].filter(isPresent)) {
      const [target, frame] = [element, scroller].map((node) => node.getBoundingClientRect());
      if (target.top < frame.top + frame.height / 5 || target.bottom > frame.bottom - frame.height / 5) {
        scroller.scrollTop += target.top - frame.top - frame.height / 3;
      }
      // A pinned column may cover the left part.
      const isPinned = element.closest(".pinned.first");
      if (!isPinned && (target.left < frame.left + frame.width / 2 || target.right > frame.right)) {
        scroller.scrollLeft += target.left - frame.left - frame.width / 2;
      }
    }
  }

  /** Keeps the table columns of `spans` at the edges of their table when it scrolls sideways. */
  #pinColumns(spans) {
    for (const cell of this.#text.querySelectorAll(".pinned"))
      cell.classList.remove("pinned", "first", "last");
    const cells = spans.map((span) => findPassage(this.#content, span)).filter((passage) => passage?.cell);
    const columns = cells.map(({ cell }) => cell.columns[0]);
    const last = Math.max(...columns);
    // A single column is read against the row headers.
    const first = Math.min(...columns) < last ? Math.min(...columns) : 0;
    for (const { passage, element } of first < last ? this.#blocks : []) {
      const [start, end] = passage?.table === cells[0].table ? (passage.cell?.columns ?? []) : [];
      if (end === start + 1 && [first, last].includes(start)) {
        element.classList.add("pinned", start === first ? "first" : "last");
      }
    }
  }

  #listBlocksAt(span) {
    const start = findSpanIndex(this.#blocks, span.start);
    let end = start;
    while (this.#blocks[end]?.start < span.end) end++;
    return this.#blocks.slice(start, end);
  }

  #setHighlights(highlights) {
    const staleBlocks = new Set(this.#highlights.flatMap((span) => this.#listBlocksAt(span)));
    for (const block of staleBlocks) block.highlights = [];
    for (const span of highlights) {
      for (const block of this.#listBlocksAt(span)) {
        block.highlights.push(span);
        staleBlocks.add(block);
      }
    }
    this.#highlights = highlights;
    for (const block of staleBlocks) this.#renderBlock(block);
  }

  #renderMentions() {
    const mentions = listCuratedMentions(this.paper, this.#content);
    for (const block of this.#blocks) block.mentions = [];
    for (const mention of mentions.filter(({ type }) => !hiddenStyles.has(getMentionStyle(type).style))) {
      for (const span of mention.fragments?.map(unpackSpan) ?? [mention]) {
        for (const block of this.#listBlocksAt(span))
          block.mentions.push({ start: span.start, end: span.end, mention });
      }
    }
    for (const block of this.#blocks) this.#renderBlock(block);
    setTabStop(this.#text, this.#text.querySelector(".mention.best") ?? this.#text.querySelector(".mention"));
    replaceContents(this.#summary, renderKeyGenes(listKeyGenes(this.paper, this.#content)));
    replaceContents(this.#concepts, renderLinkedConcepts(mentions));
  }

  #renderBlock(block) {
    const segments = splitIntoSegments(block, [...block.mentions, ...block.highlights]);
    const nodes = segments.map((segment) =>
      renderSegment(this.#content.slice(segment.start, segment.end), segment),
    );
    const label = block.passage?.kind === "abstract" && block.passage.heading;
    replaceContents(block.element, label && [h("span.label", label), " "], nodes);
  }
}

/** Returns the passages of a paper, and the text between them that is not white space. */
function listBlocks({ record, slice, length }) {
  const blocks = [];
  let position = 0;
  for (const passage of [...record.passages, { start: length, end: length }]) {
    const { start, end } = passage;
    if (slice(position, start).trim() !== "") blocks.push({ start: position, end: start, highlights: [] });
    if (start < end) blocks.push({ start, end, passage, highlights: [] });
    position = end;
  }
  return blocks;
}

/** Gives each of `blocks` its empty `element`, and returns the headings, paragraphs and tables. */
function layOutBlocks(blocks) {
  const elements = [];
  let page;
  for (let index = 0; index < blocks.length;) {
    const start = index++;
    const { passage } = blocks[start];
    if (passage?.page && passage.page !== page)
      elements.push(h("div.page", { "data-page": (page = passage.page) }));
    if (passage?.cell) {
      while (blocks[index]?.passage?.cell && blocks[index].passage.table === passage.table) index++;
      elements.push(layOutTable(blocks.slice(start, index)));
      continue;
    }
    const selector = { title: "h2", heading: "h3", caption: "p.caption" }[passage?.kind] ?? "p";
    elements.push((blocks[start].element = h(selector, { dir: "auto" })));
  }
  return elements;
}

/** Empty cells are not passages, so the gaps are filled in. */
function layOutTable(blocks) {
  const blocksByRow = Map.groupBy(blocks, ({ passage }) => passage.cell.rows[0]);
  const rows = Array.from(blocksByRow.keys());
  // For each column, the first row that no cell from above reaches into.
  const firstFreeRows = [];
  const layOutRow = (row, index) => {
    const cells = [];
    let column = 0;
    for (const block of blocksByRow.get(row)) {
      const { cell } = block.passage;
      const [start, end] = cell.columns.map((value) => Math.min(value, MAX_TABLE_COLUMNS));
      for (; column < start; column++) if (!(firstFreeRows[column] > row)) cells.push(h("td"));
      for (; column < end; column++) firstFreeRows[column] = cell.rows[1];
      let rowspan = 1;
      while (rows[index + rowspan] < cell.rows[1]) rowspan++;
      cells.push((block.element = h(cell.header ? "th" : "td", { rowspan, colspan: end - start })));
    }
    return h("tr", cells);
  };
  const elements = rows.map(layOutRow);
  const isHeaderRow = (row) => blocksByRow.get(row).every(({ passage }) => passage.cell.header);
  const headerCount = Math.max(
    0,
    rows.findIndex((row) => !isHeaderRow(row)),
  );
  const table = h(
    "table",
    h("thead", elements.slice(0, headerCount)),
    h("tbody", elements.slice(headerCount)),
  );
  return h("div.scroller", table);
}

function renderKeyGenes(genes) {
  const renderGene = ({ id, name, score }) =>
    h(
      "li",
      h("a", { href: formatHref("relations", { gene: id }) }, renderConcept(name, "Gene")),
      renderGauge(score),
    );
  const hiddenCount = genes.length - SHOWN_KEY_GENE_COUNT;
  const more = hiddenCount > 0 && h("li.hint", `and ${formatNumber(hiddenCount)} more`);
  const list = h("ol", genes.slice(0, SHOWN_KEY_GENE_COUNT).map(renderGene), more);
  return genes.length > 0 && h("div.key-genes", h("span.label", "Key genes"), list);
}

function renderLegend({ mentions }, onChange) {
  const presentStyles = new Set(mentions.map(({ type }) => getMentionStyle(type).style));
  const checkboxes = LEGEND.map(([kind, label]) => {
    const { style, tag } = getMentionStyle(kind);
    const onchange = ({ target }) => {
      hiddenStyles[target.checked ? "delete" : "add"](style);
      onChange();
    };
    const checkbox = h("input", { type: "checkbox", checked: !hiddenStyles.has(style), onchange });
    return (
      presentStyles.has(style) && h("label", checkbox, h(`span.concept.${style}`, { "data-tag": tag }, label))
    );
  });
  const negation = mentions.some(({ negated }) => negated) && h("span.hint", "¬ denied");
  return h("div.legend", { role: "group", "aria-label": "Highlights" }, checkboxes, negation);
}

/** Renders each linked concept once, with its databases. In print this replaces the mentions' boxes. */
function renderLinkedConcepts(mentions) {
  const linked = mentions.filter(({ ids }) => ids.length > 0);
  const firstMentions = Array.from(
    Map.groupBy(linked, ({ type, ids }) => `${type} ${ids[0]}`).values(),
    ([first]) => first,
  );
  const concepts = sortItems(firstMentions, ({ type }) => STYLE_ORDER.indexOf(getMentionStyle(type).style));
  const renderItem = ({ name, text, type, ids, isCorrected }) => {
    const links = ids.map((id) => renderDatabaseLink(id, type));
    return h("li", renderConcept(name ?? text, type, isCorrected), h("span.ids", links));
  };
  const hiddenCount = concepts.length - LISTED_CONCEPT_COUNT;
  const more = hiddenCount > 0 && h("li.hint", `and ${formatNumber(hiddenCount)} more`);
  const list = h("ul", concepts.slice(0, LISTED_CONCEPT_COUNT).map(renderItem), more);
  return concepts.length > 0 && h("section.card.names", h("h2.label", "Database entries"), list);
}
