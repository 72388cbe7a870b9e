// Quotes evidence with its source: a sentence with its section and page, or cells with their headers.

/** How much of its sentence an excerpt shows on each side of a mention, in code points. */
const CONTEXT_LENGTH = 400;
const MAX_LABEL_LENGTH = 90;

const truncateText = (text) =>
  text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH).toWellFormed().trimEnd()}…` : text;

/**
 * Returns the spans that best support `finding`.
 * @param {Finding} finding
 * @returns {TypedSpan[]}
 */
function getBestEvidence(finding) {
  if (finding.kind === "relation") return [finding.subject, finding.object];
  if (finding.kind === "variant") {
    return hasRejectedCarrier(finding) ? [{ ...finding.spans[0], type: "Variant" }] : finding.evidence;
  }
  const { references, genotype, observed } = finding.individual;
  return [...references, ...[...genotype, ...observed].map(({ evidence }) => evidence)].slice(0, 1);
}

/** Returns the sentences of `spans` as a list of pieces, in which `mark` has wrapped the spans. */
function buildExcerpt(content, spans, mark) {
  const pieces = [];
  // How far the text has been quoted, and how far the last span's context reaches.
  let [position, contextEnd] = [undefined, 0];
  for (const span of spans.toSorted((left, right) => left.start - right.start || right.end - left.end)) {
    const sentence = findSentence(content, span);
    const contextStart = Math.max(sentence.start, span.start - CONTEXT_LENGTH);
    if (position === undefined) {
      pieces.push(contextStart > sentence.start ? "…" : "");
      position = contextStart;
    } else if (contextStart > contextEnd + 1) {
      pieces.push(content.slice(position, contextEnd), " … ");
      position = contextStart;
    }
    const start = Math.max(position, span.start);
    if (start < span.end)
      pieces.push(content.slice(position, start), mark(content.slice(start, span.end), span));
    position = Math.max(position, span.end);
    contextEnd = Math.max(position, Math.min(sentence.end, position + CONTEXT_LENGTH));
  }
  const isTruncated = contextEnd < findSentence(content, { start: position - 1 }).end;
  return [...pieces, content.slice(position, contextEnd), isTruncated ? "…" : ""];
}

const formatQuote = (content, spans) => buildExcerpt(content, spans, (text) => `«${text}»`).join("");
const renderExcerpt = (content, spans) =>
  buildExcerpt(content, spans, (text, { type }) => h(`mark.${getMentionStyle(type).style}`, text));
const findPassage = (content, { start }) => findSpanAt(content.record.passages, start);

/** Returns the passages of the table with this `index`: its caption, cells and footnotes. */
function getTablePassages(/** @type {Content} */ content, index) {
  content.tables ??= Map.groupBy(content.record.passages, (/** @type {any} */ passage) => passage.table);
  return content.tables.get(index);
}

/** Returns where `span` is in its paper: the table or section, and the PDF page. */
function describeSource(content, span) {
  const passage = findPassage(content, span);
  let label = passage?.kind === "title" ? "Title" : passage?.heading;
  if (passage?.table !== undefined) {
    const passages = getTablePassages(content, passage.table);
    const captions = passages.slice(
      0,
      Math.max(
        passages.findIndex(({ cell }) => cell),
        0,
      ),
    );
    label = captions.map(({ start, end }) => content.slice(start, end)).join(" ") || "Table";
  }
  label ??= capitalize(
    findSentence(content, span).section ?? (passage?.kind === "abstract" ? "abstract" : ""),
  );
  return [truncateText(label), passage?.page && `page ${passage.page}`].filter(isPresent).join(" · ");
}

/** Renders the cells of one table that hold `spans`, under their headers and beside the first column. */
function renderTableExcerpt(content, tableIndex, spans) {
  const cells = getTablePassages(content, tableIndex).filter(({ cell }) => cell);
  const markedCells = spans.map((span) => findPassage(content, span).cell);
  const sortDistinct = (numbers) => listDistinct(numbers).sort((left, right) => left - right);
  const columns = sortDistinct([0, ...markedCells.map((cell) => cell.columns[0])]);
  const firstMarkedRow = Math.min(...markedCells.map(({ rows }) => rows[0]));
  const isAbove = ({ cell }) => cell.header && cell.rows[0] <= firstMarkedRow;
  const headerCells = cells.some(isAbove) ? cells.filter(isAbove) : cells.slice(0, 1);
  const headerRows = sortDistinct(headerCells.map(({ cell }) => cell.rows[0])).slice(-3);
  const bodyRows = sortDistinct(markedCells.map(({ rows }) => rows[0])).filter(
    (row) => !headerRows.includes(row),
  );

  const contains = ([start, end], index) => start <= index && index < end;
  const findCell = (row, column) =>
    cells.find(({ cell }) => contains(cell.rows, row) && contains(cell.columns, column));
  const renderCell = (passage) => {
    const ownSpans = spans.filter((span) => spansOverlap(span, passage));
    return ownSpans.length > 0
      ? renderExcerpt(content, ownSpans)
      : truncateText(content.slice(passage.start, passage.end));
  };
  const renderHeader = (column) => {
    const passages = listDistinct(headerRows.map((row) => findCell(row, column))).filter(isPresent);
    return h("th", { scope: "col" }, intersperse(passages.map(renderCell), " / "));
  };
  const renderRow = (row) => {
    const passages = columns.map((column) => findCell(row, column));
    return h(
      "tr",
      passages.map((passage) => h("td", passage && renderCell(passage))),
    );
  };
  return h("table.excerpt", h("tr", columns.map(renderHeader)), bodyRows.map(renderRow));
}

/**
 * Renders the text or the table cells at `spans`, each with its source.
 * @param {Content} content
 * @param {TypedSpan[]} spans
 */
function renderEvidence(content, spans) {
  const getTableIndex = (span) => {
    const passage = findPassage(content, span);
    return passage?.cell ? passage.table : undefined;
  };
  return Array.from(Map.groupBy(spans, getTableIndex), ([tableIndex, ownSpans]) => {
    const sources = listDistinct(ownSpans.map((span) => describeSource(content, span))).filter(isPresent);
    const quote =
      tableIndex === undefined
        ? h("blockquote", renderExcerpt(content, ownSpans))
        : renderTableExcerpt(content, tableIndex, ownSpans);
    return h("figure.quote", sources.length > 0 && h("figcaption", sources.join("; ")), quote);
  });
}

/** Resolves to the best evidence of `finding`, for a table's `loadDetail`. */
async function loadEvidence(finding) {
  return renderEvidence(await loadContent(finding.paper), getBestEvidence(finding));
}
