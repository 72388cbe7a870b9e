// Marks mentions in a text, and opens a box on them. Mentions may overlap and cross, so the text is
// cut at every boundary, and each segment knows the spans that cover it.

const VARIANT_DETAILS = ["hgvs", "transcript", "location", "zygosity", "origin", "significance"];
const STYLE_ORDER = ["variant", "gene", "disease", "phenotype", "chemical", "patient", "organism"];
/** So frequent that their tags would crowd the text, if they stood within other mentions too. */
const UNTAGGED_STYLES = ["patient", "organism"];

const mentionsByElement = new WeakMap();

/** Cuts `block` at the ends of all `spans`. Each segment lists the spans that cover it. */
function splitIntoSegments(block, spans) {
  const clamp = (offset) => Math.min(Math.max(offset, block.start), block.end);
  const spansByStart = Map.groupBy(spans, ({ start }) => clamp(start));
  const boundaries = spans.flatMap(({ start, end }) => [clamp(start), clamp(end)]);
  const offsets = Uint32Array.from(new Set([block.start, block.end, ...boundaries])).sort();
  let covering = [];
  return Array.from(offsets.subarray(1), (end, index) => {
    const start = offsets[index];
    covering = covering.concat(spansByStart.get(start) ?? []).filter((span) => span.end > start);
    return { start, end, covering };
  });
}

/** Renders one segment. A covering span has a `mention`, or else the `style` of a highlight. */
function renderSegment(text, { end, covering }) {
  const highlights = covering.filter((span) => span.style);
  const classes = listDistinct(highlights.map(({ style }) => `.${style}`)).join("");
  const getRank = ({ mention }) => {
    const isSelected = highlights.some((span) => span.type === mention.type && isSameSpan(span, mention));
    return isSelected ? -1 : STYLE_ORDER.indexOf(getMentionStyle(mention.type).style);
  };
  const spans = covering.filter((span) => span.mention).sort((left, right) => getRank(left) - getRank(right));
  if (spans.length === 0) return classes ? h(`span${classes}`, text) : text;

  const mentions = spans.map((span) => span.mention);
  const isTagged = (span, index) =>
    span.end === end && (index === 0 || !UNTAGGED_STYLES.includes(getMentionStyle(span.mention.type).style));
  const formatTag = ({ mention: { type, negated, isCorrected } }) =>
    `${negated ? "¬" : ""}${getMentionStyle(type).tag}${isCorrected ? "✎" : ""}`;
  const tags = listDistinct(spans.filter(isTagged).map(formatTag)).join(" ");
  const title = listDistinct(mentions.map(({ type }) => formatLabel(type))).join(", ");
  const attributes = { role: "button", tabindex: -1, title, "data-tag": tags };
  const element = h(`span.mention.${getMentionStyle(mentions[0].type).style}${classes}`, attributes, text);
  mentionsByElement.set(element, mentions);
  return element;
}

/** Makes the mention `element` the only stop for Tab among those in `container`. */
function setTabStop(container, element) {
  container.querySelector(".mention[tabindex='0']")?.setAttribute("tabindex", -1);
  element?.setAttribute("tabindex", 0);
}

/** Lets a click or Enter open the mentions in `container`, and the arrow keys move among them. */
function bindMentionEvents(container, paper, content) {
  const onclick = ({ target }) => {
    if (mentionsByElement.has(target) && getSelection().isCollapsed) showMentionBox(target, paper, content);
  };
  const onkeydown = (event) => {
    if (!mentionsByElement.has(event.target) || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return showMentionBox(event.target, paper, content);
    const elements = Array.from(container.querySelectorAll(".mention"));
    const next = elements[elements.indexOf(event.target) + step] ?? event.target;
    setTabStop(container, next);
    next.focus();
  };
  appendContents(container, [{ onclick, onkeydown }]);
}

function renderMentionDetails(paper, content, mention) {
  const { type, text, name, ids, negated, score, gene, gene_name: geneName } = mention;
  // These are derived from the reference, and so are shown with their names.
  const derived = GENE_DERIVED_FIELDS.map(
    (field) => mention[field] && `${formatLabel(field)} ${mention[field]}`,
  );
  const facts = [formatLabel(type), negated && "denied", ...VARIANT_DETAILS.map((field) => mention[field])];
  facts.push(...derived, isPresent(score) && `score ${score.toFixed(2)}`);
  const links = ids.map((id) => renderDatabaseLink(id, type));
  const variant = getKind(type) === "Variant" && findVariants(paper, { spans: [mention] })[0];
  const conceptIds = splitLinks(mention).map(([id]) => id);
  const correctButtons =
    conceptIds.length > 1 && !variant
      ? conceptIds.map((id) => renderCorrectButton(paper, content, { ...mention, id }, `Change ${id}…`))
      : renderCorrectButton(paper, content, { ...mention, id: ids[0] });
  const onclick = () => showRelationDialog(paper, content, mention);
  return h(
    "section",
    h("p", renderConcept(name ?? text, type, mention.isCorrected)),
    h("p.hint", intersperse(facts, " · ")),
    h(
      "p.ids",
      links,
      (gene ?? geneName) && h("span", "in ", geneName, " ", gene && renderDatabaseLink(gene, "Gene")),
    ),
    h(
      "p.buttons",
      correctButtons,
      isRelatable(mention) && h("button.small", { onclick }, "Add relation…"),
      variant && h("a", { href: getFindingHref(variant, mention) }, "Decide this variant"),
      getKind(type) === "Gene" &&
        ids[0] &&
        h("a", { href: formatHref("relations", { gene: ids[0] }) }, "Its relations"),
    ),
  );
}

/** Opens the box on the mentions of `element`, below it if there is space. */
function showMentionBox(element, paper, content) {
  const [box, margin] = [getElement("mention"), 8];
  const sections = mentionsByElement
    .get(element)
    .map((mention) => renderMentionDetails(paper, content, mention));
  replaceContents(box, sections).togglePopover(true);
  const { left, top, bottom } = element.getBoundingClientRect();
  const fitsBelow = bottom + box.offsetHeight + margin < innerHeight;
  box.style.left = `${scrollX + Math.max(margin, Math.min(left, innerWidth - box.offsetWidth - 3 * margin))}px`;
  box.style.top = `${scrollY + Math.max(margin, fitsBelow ? bottom + margin : top - box.offsetHeight - margin)}px`;
  box.focus();
}
