// The shapes of the page's data, for the type check. This file is not part of the page.

/** A range of code points in a paper's text. */
interface Span {
  start: number;
  end: number;
}

/** A span with the type of the mention that it shows. */
interface TypedSpan extends Span {
  type?: string;
}

type Decision = "accepted" | "rejected";
type Role = "subject" | "object";

/** An entry of a vocabulary. */
interface Entry {
  id: string;
  name: string;
  equivalents: string[];
}

/** A relation's argument, with the span of its mention in the best evidence. */
interface Argument extends Span {
  type: string;
  id: string;
  name: string;
  /** Present if the curator has corrected the argument. */
  correction?: Correction;
}

/** A stored link correction. Its `spans` are compact. */
interface Correction {
  type: string;
  text: string;
  spans: [number, number][];
  replaces: string[];
  target: Entry | null;
  addsMentions: boolean;
  time: number;
}

interface Paper {
  id: string;
  index: number;
  title: string;
  databaseId?: string;
  fingerprint: string;
  digest: string;
  storageTag: string;
  compactLength: number;
  isCurated: boolean;
  isRetracted?: boolean;
  keyGenes: string[];
  /** The name and id of each variant's gene, by the variant's id. */
  genes: Map<string, [string, string | null]>;
  spellings: Map<string, string[]>;
  relations: Relation[];
  variants: Variant[];
  patients: Patient[];
  /** Goes up whenever its stored items are applied. The fields below exist from then on. */
  version: number;
  corrections?: Correction[];
  correctionsBySpan?: Map<string, Correction[]>;
  compositeSpans?: Set<string>;
  rejectedVariantIds?: Set<string>;
  rejectedReferenceEnds?: Set<number>;
  counts?: { accepted: number; rejected: number; corrected: number };
}

interface FindingBase {
  paper: Paper;
  /** Its index in the record. A finding that only a decision names has none. */
  index: number | undefined;
  decision: Decision | undefined;
  /** The decision that the report's input has. */
  given?: Decision;
  /** The names of the stored items that decide it. */
  itemNames?: string[];
}

interface Relation extends FindingBase {
  kind: "relation";
  type: string;
  assertion: string;
  subject: Argument;
  object: Argument;
  group: string;
  score?: number;
  attribution: string | undefined;
  mechanism: string | undefined;
  effect?: { odds_ratio?: number; hazard_ratio?: number; ci?: number[]; p_value?: number };
  vote?: { gene: string[]; weight: number; acceptedWeight: number; variant?: string; taxon?: string };
}

/** A row of the variant table. The rows of one variant share their decision. */
interface Variant extends FindingBase {
  kind: "variant";
  id: string;
  fields: Record<string, string>;
  spans: Span[];
  evidence: TypedSpan[];
  carrierIndex?: number | null;
  values: [column: string, text: string, relationIndex: number, role: Role][];
}

interface Patient extends FindingBase {
  kind: "patient";
  /** As in genolit's JSON. */
  individual: any;
  spellings: string[];
}

type Finding = Relation | Variant | Patient;

/** An unpacked paper. */
interface Content {
  /** The paper in genolit's JSON. */
  record: any;
  exports: { csv: string; phenopacket: string }[];
  slice(start: number, end: number): string;
  length: number;
  compactOffsets?: number[];
  tables?: Map<number, any[]>;
}

/** A new `value` for a stored item, which `undefined` removes. */
interface ItemChange {
  paper: Paper;
  name: string;
  value: any;
}

/** A view's state, which the address holds. */
type State = Record<string, any>;
