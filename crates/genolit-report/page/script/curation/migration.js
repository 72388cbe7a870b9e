// Encrypts the decisions that earlier versions of the page stored as plain text.
//
// Version 1: the key is `[documentId, fingerprint, type, assertion, ...ids]`, and the value is
// `[verdict, subject, object]` with offsets in the exact text.
// Version 2: the key is `[digest, type, assertion, ...ids]`, and the value is a decision on a relation.
// A value that names a version 1 key as its `source` takes the verdict of that item.
//
// An item on a paper that this report lacks is "sealed": it is encrypted under the short hash in its
// key, which a report with that paper can compute.

const LEGACY_KEY = /^genolit:decision:([12]):(.*)$/s;
const SEALED_PREFIX = "genolit:sealed:3:";
/** Stands for sibling ids that a version 1 item did not record. No mention has this id. */
const UNKNOWN_SIBLING = "?";

const computeSealTag = async (hash) =>
  encodeBase64((await computeHash(`genolit seal tag\n${hash}`)).subarray(0, NAME_HASH_BYTES));

/** Returns the plain-text items as `{ keys, version, hash, identity, value }`. */
function listPlainItems() {
  const items = new Map();
  for (const key of Object.keys(localStorage).filter((key) => LEGACY_KEY.test(key))) {
    try {
      const [, version, json] = LEGACY_KEY.exec(key);
      const [hash, ...identity] = JSON.parse(json).slice(version === "1" ? 1 : 0);
      items.set(key, { keys: [key], version, hash, identity, value: JSON.parse(localStorage.getItem(key)) });
    } catch {
      // A damaged item costs only itself.
    }
  }
  for (const item of Array.from(items.values()).filter(({ value }) => value?.source)) {
    const source = items.get(item.value.source);
    items.delete(item.value.source);
    item.keys.push(item.value.source);
    item.identity = source?.identity;
    item.value = source && { ...item.value, source: undefined, verdict: source.value?.[0] };
  }
  return Array.from(items.values());
}

/** Returns the sealed items whose hash is one of `hashes`. */
async function listSealedItems(hashes) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEALED_PREFIX));
  if (keys.length === 0) return [];
  const tagHash = async (hash) => /** @type {const} */ ([await computeSealTag(hash), hash]);
  const hashByTag = new Map(await Promise.all(hashes.map(tagHash)));
  const unsealItem = async (key) => {
    const hash = hashByTag.get(key.slice(SEALED_PREFIX.length).split(":")[0]);
    if (!hash) return undefined;
    const cipher = await createCipher(hash);
    const item = await cipher.decrypt(localStorage.getItem(key)).catch(() => undefined);
    return item && { ...item, hash, keys: [key] };
  };
  return (await Promise.all(keys.map(unsealItem))).filter(isPresent);
}

async function sealItem({ keys, version, hash, identity, value }) {
  const cipher = await createCipher(hash);
  const key = `${SEALED_PREFIX}${await computeSealTag(hash)}:${await cipher.hashName(keys[0])}`;
  localStorage.setItem(key, await cipher.encrypt({ version, identity, value }));
}

/** Converts a version 1 value, given the content of a paper with exactly its text. */
function convertVersion1(content, [type, assertion], [verdict, ...packedArguments]) {
  const convertArgument = (argument) => {
    const { type, id, name } = argument;
    const ids = listIdsAt(content, argument, type);
    if (ids.length > 1 && !ids.includes(id)) {
      return { type, id, name, mentions: [[...toCompactSpan(content, argument), UNKNOWN_SIBLING]] };
    }
    // The item has one span, so add the concept's other mentions with the same text.
    const currentId = ids.includes(id) ? id : ids[0];
    const text = content.slice(argument.start, argument.end);
    const isRepeat = (mention) =>
      mention.start !== argument.start &&
      mention.text === text &&
      listConceptIds(mention).includes(currentId);
    const spans = [argument, ...content.record.mentions.filter(isRepeat)];
    const mentions = spans.map((span) => buildMentionKey(content, span, { type, id: currentId }));
    return { type, id, name, mentions };
  };
  const [subject, object] = packedArguments.map(unpackArgument).map(convertArgument);
  return { verdict, type, assertion, subject, object };
}

/** Adds a legacy item to the store of `paper`. */
async function adoptItem(paper, { keys, version, identity, value }) {
  const [content, store] = [await loadContent(paper), getStore(paper)];
  try {
    const { verdict, ...relation } = version === "1" ? convertVersion1(content, identity, value) : value;
    const item = validateRelationItem(content, { ...relation, decision: verdict ?? undefined });
    store.setItem(`relation ${JSON.stringify(identity)}`, item);
    store.legacyKeys.push(...keys);
  } catch {
    // A damaged item costs only itself.
  }
}

/** Migrates every legacy item, and removes each once its encrypted copy is stored. */
async function migrateLegacyItems() {
  const paperByHash = new Map();
  for (const paper of papers) paperByHash.set(paper.digest, paper).set(paper.fingerprint, paper);
  const items = [...(await listSealedItems(Array.from(paperByHash.keys()))), ...listPlainItems()];
  const isOwn = ({ hash, value }) => value && paperByHash.has(hash);
  // All are adopted before any is written, so that a full storage hides no decision.
  await Promise.all(items.filter(isOwn).map((item) => adoptItem(paperByHash.get(item.hash), item)));
  // One paper after another, so that each frees the space for the next.
  for (const store of listUnsavedStores()) await store.save();
  for (const item of items.filter((item) => !isOwn(item))) {
    if (item.value) await sealItem(item);
    for (const key of item.keys) localStorage.removeItem(key);
  }
}
