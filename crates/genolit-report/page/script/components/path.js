// Draws a dependency path such as `<nsubj causes dobj>`: each word above those that depend on it.

const PATH = {
  wordSize: 14,
  labelSize: 12,
  boxHeight: 26,
  padding: 8,
  drop: 40,
  gap: 11,
  corner: 8,
  head: 4,
};
const MAX_WORD_LENGTH = 30;

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, size) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** Steps and words take turns. `<nsubj` climbs to a governor, and `dobj>` descends. */
function parsePath(path) {
  const tokens = path.split(" ");
  const steps = tokens.filter((_, at) => at % 2 === 0);
  if (tokens.length % 2 === 0 || !steps.every((step) => /^<.|.>$/.test(step))) return undefined;
  const parse = (step) =>
    step[0] === "<" ? { isUp: true, label: step.slice(1) } : { label: step.slice(0, -1) };
  return { steps: steps.map(parse), words: tokens.filter((_, at) => at % 2 === 1) };
}

/** A box for each word: its middle `x`, its top `y`, and `half` its width. */
function placeWords(words, steps) {
  const boxes = words.map(({ text, style }) => {
    const characters = Array.from(text);
    const shown =
      characters.length > MAX_WORD_LENGTH ? `${characters.slice(0, MAX_WORD_LENGTH).join("")}…` : text;
    const half = widthOf(shown, PATH.wordSize) / 2 + PATH.padding;
    return { text: shown, style, half, x: half, y: 0 };
  });
  steps.forEach(({ isUp, label }, at) => {
    const [left, right] = [boxes[at], boxes[at + 1]];
    // The label lies between the governor's side and the dependent's middle.
    const labelled = (isUp ? right : left).half + widthOf(label, PATH.labelSize) + 2 * PATH.gap;
    right.x = left.x + Math.max(labelled, left.half + right.half + PATH.gap);
    right.y = left.y + (isUp ? -PATH.drop : PATH.drop);
  });
  return boxes;
}

function arrow(governor, dependent, label) {
  const { corner, head, boxHeight } = PATH;
  const way = Math.sign(dependent.x - governor.x);
  const [from, y] = [governor.x + way * governor.half, governor.y + boxHeight / 2];
  // Off the middle, so that two arrows to one word stay apart.
  const [x, tip] = [dependent.x - way * (head + 1), dependent.y - 1];
  return [
    svg("path", {
      class: "line",
      d: `M${from} ${y}H${x - way * corner}Q${x} ${y} ${x} ${y + corner}V${tip - head}`,
    }),
    svg("path", { class: "head", d: `M${x} ${tip}l${-head} ${-2 * head}h${2 * head}z` }),
    svg("text", { class: "dependency", x: (from + x) / 2, y: y - 9, "font-size": PATH.labelSize }, label),
  ];
}

function wordBox({ text, style, x, y, half }) {
  return svg(
    "g",
    { class: style },
    svg("rect", { x: x - half, y, width: 2 * half, height: PATH.boxHeight, rx: 5 }),
    svg("text", { x, y: y + PATH.boxHeight / 2, "font-size": PATH.wordSize }, text),
  );
}

/** The picture of a path between two mentions. A path in another notation is shown as text. */
function renderPath(path, from, to) {
  const { steps, words } = parsePath(path) ?? {};
  if (!steps) return h("code", path);
  const end = ({ text, type }) => ({ text, style: getMentionStyle(type).style });
  const boxes = placeWords([end(from), ...words.map((text) => ({ text, style: "word" })), end(to)], steps);
  const arrows = steps.map(({ isUp, label }, at) =>
    isUp ? arrow(boxes[at + 1], boxes[at], label) : arrow(boxes[at], boxes[at + 1], label),
  );

  const [heights, margin] = [boxes.map(({ y }) => y).sort((one, other) => one - other), 5];
  const width = boxes.at(-1).x + boxes.at(-1).half + 2;
  const height = heights.at(-1) - heights[0] + PATH.boxHeight + 2 * margin;
  const frame = { viewBox: `-1 ${heights[0] - margin} ${width} ${height}`, width };
  const name = `Dependency path: ${from.text} ${path} ${to.text}`;
  const picture = svg(
    "svg",
    frame,
    { class: "path", role: "img", "aria-label": name },
    arrows,
    boxes.map(wordBox),
  );
  picture.style.setProperty("--width", `${width}px`);
  return h("div.scroller", picture);
}
