// Stored items belong to a paper's text without white space. "Compact" offsets count code points in it.

const WHITE_SPACE = /\p{White_Space}/u;

const removeWhiteSpace = (text) => text.split(WHITE_SPACE).join("");

/**
 * Returns the compact offset of each code point of a paper's text, and of its end.
 * @param {Content} content
 */
function getCompactOffsets(content) {
  if (!content.compactOffsets) {
    const offsets = (content.compactOffsets = [0]);
    for (const character of content.record.text) {
      offsets.push(offsets.at(-1) + (WHITE_SPACE.test(character) ? 0 : 1));
    }
  }
  return content.compactOffsets;
}

/** @type {(content: Content, span: Span) => number[]} */
const toCompactSpan = (content, { start, end }) =>
  [start, end].map((offset) => getCompactOffsets(content)[offset]);

/** @returns {Span} */
function fromCompactSpan(content, [start, end]) {
  const offsets = getCompactOffsets(content);
  // An offset is never less than its compact offset, nor more than that plus all the white space.
  const spaceCount = content.length - offsets.at(-1);
  return { start: offsets.lastIndexOf(start, start + spaceCount), end: offsets.indexOf(end, end) };
}

/** Returns whether a compact span is not empty and lies in the paper's text. */
function isValidSpan(content, [start, end]) {
  const length = getCompactOffsets(content).at(-1);
  return [start, end].every(Number.isInteger) && start >= 0 && start < end && end <= length;
}

/** Converts `spans` to compact spans, and drops those that are empty or outside the text. */
const toValidSpans = (content, spans) =>
  spans.map((span) => toCompactSpan(content, span)).filter((span) => isValidSpan(content, span));

/** Throws unless every one of `values` is a string. */
function requireStrings(...values) {
  if (!values.every((value) => typeof value === "string")) throw new TypeError("expected a string");
}
