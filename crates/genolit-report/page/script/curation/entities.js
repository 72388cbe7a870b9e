// Decisions on variants and patients. An item is `{ decision, name, spans, time }`, with compact spans.
// The matching rules are those of `curation/removal.rs` in genolit-core.

/** The key in a record's `curation` for each kind of finding. */
const CURATION_KEYS = { variant: "variants", patient: "individuals" };

/**
 * Returns the name and the spans by which a decision refers to `finding`.
 * @param {Variant | Patient} finding
 */
function describeEntity(finding) {
  if (finding.kind === "variant") return { name: finding.fields.variant, spans: finding.spans };
  return { name: finding.individual.label, spans: finding.individual.references };
}

/** Returns the patient called `name`, or else the only one that has mostly the same references. */
function findPatients(paper, content, { name, spans }) {
  const namedPatients = paper.patients.filter(({ individual }) => individual.label === name);
  // The pipeline has already removed a patient that the record's curation rejects.
  const isRemoved = (given) => given.name === name && given.decision === "rejected";
  if (namedPatients.length > 0 || content.record.curation?.individuals.some(isRemoved)) return namedPatients;
  const similarPatients = paper.patients.filter(({ individual: { references } }) => {
    const shared = references.filter((reference) => spans.some((span) => spansOverlap(span, reference)));
    return 3 * shared.length > references.length + spans.length;
  });
  return similarPatients.length === 1 ? similarPatients : [];
}

function findVariants(paper, { spans }) {
  const isDecided = (ownSpan) => spans.some((span) => spansOverlap(span, ownSpan));
  return paper.variants.filter((variant) => variant.spans.some(isDecided));
}

/** Returns the findings of `kind` that `entity` denotes. If the paper has none, one is added. */
function findOrAddEntities(paper, content, kind, entity) {
  const { name, spans, decision } = entity;
  const matches = kind === "variant" ? findVariants(paper, entity) : findPatients(paper, content, entity);
  if (matches.length > 0 || !decision || (kind === "variant" && spans.length === 0)) return matches;
  const findings = getFindings(paper, kind);
  if (kind === "patient") {
    const individual = { label: name, references: spans, genotype: [], observed: [], excluded: [] };
    findings.push({ kind, paper, individual, spellings: [] });
  } else {
    const row = { cells: [], spans: [], evidence: [], values: [], id: `${name} ${spans[0].start}` };
    const variant = createVariant(paper, row, undefined);
    const evidence = formatQuote(content, [spans[0]]);
    Object.assign(variant.fields, { paper: paper.id, variant: name, evidence });
    findings.push({ ...variant, spans, evidence: [{ ...spans[0], type: "Variant" }] });
  }
  return findings.slice(-1);
}

/**
 * Sets the decisions of a paper's variants and patients from its record and its stored items.
 * @param {Paper} paper
 */
function applyEntityItems(paper, content) {
  for (const [kind, key] of Object.entries(CURATION_KEYS)) {
    for (const given of paper.version === 0 ? (content.record.curation?.[key] ?? []) : []) {
      findOrAddEntities(paper, content, kind, given).forEach((finding) => (finding.given = given.decision));
    }
    for (const finding of getFindings(paper, kind)) {
      Object.assign(finding, { decision: finding.given, itemNames: [] });
    }
    for (const [name, item] of listItems(paper, kind).sort(([, left], [, right]) => left.time - right.time)) {
      const spans = item.spans.map((span) => fromCompactSpan(content, span));
      for (const finding of findOrAddEntities(paper, content, kind, { ...item, spans })) {
        Object.assign(finding, { decision: item.decision, itemNames: [...(finding.itemNames ?? []), name] });
      }
    }
  }
  const isRejected = ({ decision }) => decision === "rejected";
  const listEnds = (patients) =>
    patients.flatMap(({ individual }) => individual.references.map(({ end }) => end));
  paper.rejectedVariantIds = new Set(paper.variants.filter(isRejected).map(({ id }) => id));
  // A reference such as "both siblings" stays while one of them does.
  paper.rejectedReferenceEnds = new Set(listEnds(paper.patients.filter(isRejected))).difference(
    new Set(listEnds(paper.patients.filter((patient) => !isRejected(patient)))),
  );
}

/**
 * Returns the changes that store `decisions`, a `Map` from variants and patients of `paper`.
 * @returns {ItemChange[]}
 */
function buildEntityChanges(paper, content, decisions) {
  const staleNames = Array.from(decisions.keys()).flatMap((finding) => finding.itemNames ?? []);
  const createChange = ([finding, decision]) => {
    const entity = describeEntity(finding);
    const spans = toValidSpans(content, entity.spans);
    const name = `${finding.kind} ${finding.kind === "patient" ? entity.name : spans[0]}`;
    const isStored = decision || finding.given;
    return { paper, name, value: isStored && { decision, name: entity.name, spans, time: Date.now() } };
  };
  return [
    ...staleNames.map((name) => ({ paper, name, value: undefined })),
    ...Array.from(decisions, createChange),
  ];
}
