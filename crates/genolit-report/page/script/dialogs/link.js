// The dialogs that correct a link throughout a paper, and that mark a name which the models missed.

const ENTRY_NOUNS = { Gene: "gene", Disease: "disease", Phenotype: "HPO term" };

/** Renders the button that corrects the link of `mention`, a typed span with its current `id`. */
function renderCorrectButton(paper, content, mention, label) {
  const type = getCorrectionType(mention.type);
  const onclick = () => showLinkDialog(paper, content, mention);
  return type && h("button.small", { onclick }, label ?? `Change ${ENTRY_NOUNS[type]}…`);
}

/** Returns the occurrences that have the same entry as `mention`, grouped by their spelling. */
function groupOccurrences(paper, content, mention) {
  const isVariant = getKind(mention.type) === "Variant";
  const occurrences = listLinkOccurrences(paper, content, getCorrectionType(mention.type));
  const atSpan = occurrences.filter(
    ({ span, source }) => isSameSpan(span, mention) && (source === "variant") === isVariant,
  );
  const origin = atSpan.find(({ currentIds }) => currentIds.includes(mention.id)) ?? atSpan[0];
  if (!origin) return [];
  const hasSameEntry = (other) => {
    if (isVariant || origin.currentIds.length === 0) {
      const isSameText = other.text.toLowerCase() === origin.text.toLowerCase();
      return isSameText && other.source === origin.source && other.currentIds[0] === origin.currentIds[0];
    }
    // A patient's diagnosis has only the Mondo id among those of its mentions.
    if (other.source === "record") return other.currentIds.some((id) => origin.currentIds.includes(id));
    if (origin.source === "record") return origin.currentIds.some((id) => other.currentIds.includes(id));
    return other.currentIds[0] === origin.currentIds[0];
  };
  const getKey = ({ source, replaces, text }) => JSON.stringify([source, replaces[0], text.toLowerCase()]);
  const groups = Array.from(Map.groupBy(occurrences.filter(hasSameEntry), getKey).values());
  return sortItems(groups, (group) => (group.includes(origin) ? Infinity : group.length), true);
}

function renderOccurrenceGroup(group) {
  const [{ source, text }] = group;
  const noun = { variant: "variant mention", record: "patient's value" }[source] ?? "mention";
  const checkbox = h("input", { type: "checkbox", checked: true });
  return {
    checkbox,
    element: h("label", checkbox, h("bdi", text), h("span.hint", formatCount(group.length, noun))),
  };
}

function showLinkDialog(paper, content, mention) {
  const type = getCorrectionType(mention.type);
  const groups = groupOccurrences(paper, content, mention);
  if (groups.length === 0) return showStatus("This report's models no longer find that mention.");
  const [[origin]] = groups;
  const rows = groups.map(renderOccurrenceGroup);
  const picker = new EntryPicker(type, origin.source === "variant" ? "" : origin.text);
  const unlinkButton = h("button", { formnovalidate: true }, "No entry is right");
  const onSubmit = (submitter) => {
    const target = submitter === unlinkButton ? null : picker.entry;
    const selectedGroups = groups.filter((_, index) => rows[index].checkbox.checked);
    if (selectedGroups.length === 0)
      return showStatus("Nothing was changed, because no spelling was selected.");
    const buildChange = (group) => {
      const [{ source, text, replaces }] = group;
      const spans = group.map(({ span }) => span);
      const correction = { type, text, spans, replaces, target, addsMentions: source === "marked" };
      return buildLinkChange(paper, content, correction, Date.now());
    };
    const mentions = formatCount(selectedGroups.flat().length, "mention");
    const outcome = target ? `linked to ${target.name} (${target.id})` : `without a ${ENTRY_NOUNS[type]}`;
    return commitEdit(selectedGroups.map(buildChange), `${mentions} of ${origin.text} ${outcome}`);
  };
  const currentLinks = origin.currentIds.map((id) => renderDatabaseLink(id, type));
  const contents = [
    h("p.ids", "Now:", currentLinks.length > 0 ? currentLinks : "no entry"),
    picker.element,
    h(
      "fieldset.spellings",
      h("legend.label", "Throughout this paper"),
      rows.map(({ element }) => element),
    ),
    h("footer", h("button.primary", "Change"), unlinkButton),
  ];
  showDialog([`Change the ${ENTRY_NOUNS[type]} of `, h("bdi", origin.text)], contents, onSubmit);
  picker.focus();
}

/** Returns the spans at which a paper has `query`, in any case and with any white space. */
function findTextSpans(content, query, isWholeWord) {
  const words = query.trim().split(/\s+/).filter(isPresent);
  const phrase = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("\\s+");
  if (phrase === "") return [];
  const pattern = new RegExp(isWholeWord ? `(?<![\\p{L}\\d])${phrase}(?![\\p{L}\\d])` : phrase, "giu");
  const { text } = content.record;
  // Offsets count code points, and a match's index counts UTF-16 code units.
  let [unitOffset, pointOffset] = [0, 0];
  const convertOffset = (index) => {
    pointOffset += Array.from(text.slice(unitOffset, index)).length;
    unitOffset = index;
    return pointOffset;
  };
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => {
    return { start: convertOffset(index), end: convertOffset(index + match.length) };
  });
}

function showMarkDialog(paper, content) {
  const selectedText = String(getSelection()).trim().slice(0, MAX_LABEL_LENGTH);
  const picker = new EntryPicker("Gene", selectedText);
  const occurrenceCount = h("span.hint", { role: "status" });
  const updateCount = () => {
    const count = findTextSpans(content, words.value, true).length;
    occurrenceCount.textContent = `${formatCount(count, "occurrence")} in this paper`;
    words.setCustomValidity(count > 0 ? "" : "Type words that the paper has.");
  };
  const oninput = () => {
    updateCount();
    picker.search(words.value);
  };
  const words = h("input", { type: "text", value: selectedText, spellcheck: "false", oninput });
  const onchange = ({ target }) => {
    picker.type = target.value;
    picker.search();
  };
  const options = Object.entries(ENTRY_NOUNS).map(([type, noun]) => new Option(capitalize(noun), type));
  const onSubmit = () => {
    const [text, target] = [words.value.trim(), picker.entry];
    const spans = findTextSpans(content, text, true);
    const correction = { type: picker.type, text, spans, replaces: [], target, addsMentions: true };
    const description = `${formatCount(spans.length, "mention")} of ${text} linked to ${target.name} (${target.id})`;
    return commitEdit([buildLinkChange(paper, content, correction, Date.now())], description);
  };
  const fields = h(
    "div.fields",
    h("label.control", h("span", "Words in the paper"), words),
    h("label.control", h("span", "Type"), h("select", { onchange }, options)),
  );
  showDialog(
    "Mark a missed name",
    [fields, picker.element, h("footer", h("button.primary", "Mark"), occurrenceCount)],
    onSubmit,
  );
  updateCount();
  words.focus();
}
