// Saves files. The rules for CSV cells are those of `write/spreadsheet.rs` in genolit-formats.

const MAX_CELL_LENGTH = 2000;
const DOWNLOAD_MILLISECONDS = 60_000;
/** Without a byte-order mark, Excel decodes a CSV file with the system's legacy code page. */
const BYTE_ORDER_MARK = "\ufeff";

/** Formats a CSV cell that a spreadsheet takes neither for a formula nor, like SEPT9, for a date. */
function formatCsvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const oneLine = value
    .slice(0, MAX_CELL_LENGTH)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim();
  // Where the decimal mark is a comma, spreadsheets split at semicolons.
  const text = oneLine.replace(/;(?=["=+\-@])/g, "; ");
  const isEvaluated = /^[=+\-@]|^(feb|mar|march|apr|sept?|oct|nov|dec)[-\d]+$/i.test(text);
  return `"${isEvaluated ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

const formatCsvLine = (values) => `${values.map(formatCsvCell).join(",")}\r\n`;

/** Returns the cells of each line of `csv`, in which no cell has a line break. */
function parseCsv(csv) {
  const parseLine = (line) =>
    Array.from(`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g), ([, quoted, plain]) => {
      return quoted?.replaceAll('""', '"') ?? plain;
    });
  return csv.replace(BYTE_ORDER_MARK, "").split("\r\n").filter(isPresent).map(parseLine);
}

/** Downloads the strings in `parts` as the file `name`, and reports that it holds `summary`. */
function saveFile(name, parts, summary) {
  const url = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MILLISECONDS);
  showStatus(`Exported ${summary} as ${name}.`);
}

/** Saves `rows`, which are objects, as a CSV file with these `columns`. */
function saveCsv(name, columns, rows) {
  const lines = rows.map((row) => formatCsvLine(columns.map((column) => row[column])));
  saveFile(name, [BYTE_ORDER_MARK, formatCsvLine(columns), ...lines], formatCount(rows.length, "row"));
}

/** Returns `map(finding, content)` for each of `findings`, in order. Each paper is unpacked once. */
async function mapWithContent(findings, map) {
  const results = new Map();
  for (const [paper, group] of Map.groupBy(findings, (finding) => finding.paper)) {
    const content = await loadContent(paper);
    for (const finding of group) results.set(finding, map(finding, content));
  }
  return findings.map((finding) => results.get(finding));
}
