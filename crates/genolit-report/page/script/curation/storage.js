// Keeps each paper's items in the browser's local storage, encrypted under a hash of the paper's text.
// Chromium gives all local files one storage, so only that keeps other pages from reading them.
//
// Each decision is an item of its own, so two tabs or two reports never overwrite each other's. Its
// key is the prefix, the paper's `storageTag` and a keyed hash of the item's name. Its value is the
// Base64 of a nonce and the AES-GCM ciphertext of the JSON `[name, value]`.
//
// Curators keep these items for months: a later genolit must still read them.

const STORAGE_PREFIX = "genolit:item:3:";
const NONCE_BYTES = 12;
const NAME_HASH_BYTES = 9;

const papersByTag = Map.groupBy(papers, (paper) => paper.storageTag);
const storeByTag = new Map();
let storageQueue = Promise.resolve();
let pendingTaskCount = 0;

const encodeBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const computeHash = async (text) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));

/** Returns the functions that name, encrypt and decrypt items under `secret`. */
async function createCipher(secret) {
  const keyBytes = await computeHash(`genolit storage key\n${secret}`);
  const key = await crypto.subtle.importKey("raw", keyBytes, "AES-GCM", false, ["encrypt", "decrypt"]);
  return {
    async hashName(name) {
      const hash = await computeHash(`${encodeBase64(keyBytes)}\n${name}`);
      return encodeBase64(hash.subarray(0, NAME_HASH_BYTES));
    },
    async encrypt(value) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const plaintext = new TextEncoder().encode(JSON.stringify(value));
      const ciphertext = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, plaintext);
      return encodeBase64([...iv, ...new Uint8Array(ciphertext)]);
    },
    async decrypt(text) {
      const bytes = decodeBase64(text);
      const algorithm = { name: "AES-GCM", iv: bytes.subarray(0, NONCE_BYTES) };
      const plaintext = await crypto.subtle.decrypt(algorithm, key, bytes.subarray(NONCE_BYTES));
      return JSON.parse(new TextDecoder().decode(plaintext));
    },
  };
}

/** The items of one text. They are held in memory too, so the page works when storage does not. */
class ItemStore {
  /** @type {Map<string, any>} */
  items = new Map();
  /** The names of the items that have changed since they were last written. */
  unsavedNames = new Set();
  /** The storage keys of migrated items, which are removed once their copies are written. */
  legacyKeys = [];
  #nameByKey = new Map();
  #paper;
  #cipher;

  /** @param {Paper} paper */
  constructor(paper) {
    this.#paper = paper;
  }

  #getCipher() {
    this.#cipher ??= loadContent(this.#paper).then(({ record }) =>
      createCipher(removeWhiteSpace(record.text)),
    );
    return this.#cipher;
  }

  /** Sets the item called `name` in memory, or removes it if `value` is undefined. */
  setItem(name, value) {
    if (value === undefined) this.items.delete(name);
    else this.items.set(name, value);
    this.unsavedNames.add(name);
  }

  /** Reads the item under the storage `key`, which may have been removed. */
  async readKey(key) {
    const cipher = await this.#getCipher();
    const stored = localStorage.getItem(key);
    // A damaged item costs only itself.
    const entry = stored === null ? undefined : await cipher.decrypt(stored).catch(() => undefined);
    const [name, value] = entry ?? [this.#nameByKey.get(key)];
    if (name === undefined || this.unsavedNames.has(name)) return;
    this.#nameByKey.set(key, name);
    if (entry) this.items.set(name, value);
    else this.items.delete(name);
  }

  /** Writes the unsaved items. Removals come last, so that a full storage loses no decision. */
  async save() {
    const cipher = await this.#getCipher();
    const names = Array.from(this.unsavedNames);
    names.sort((left, right) => Number(this.items.has(right)) - Number(this.items.has(left)));
    for (const name of names) {
      const value = this.items.get(name);
      const key = `${STORAGE_PREFIX}${this.#paper.storageTag}:${await cipher.hashName(name)}`;
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, await cipher.encrypt([name, value]));
      this.#nameByKey.set(key, name);
      if (this.items.get(name) === value) this.unsavedNames.delete(name);
    }
    for (const key of this.legacyKeys.splice(0)) localStorage.removeItem(key);
  }
}

/**
 * @param {Paper} paper
 * @returns {ItemStore}
 */
function getStore(paper) {
  if (!storeByTag.has(paper.storageTag)) storeByTag.set(paper.storageTag, new ItemStore(paper));
  return storeByTag.get(paper.storageTag);
}

/** Returns the `[name, value]` of each of a paper's items whose name starts with `prefix`. */
const listItems = (paper, prefix) =>
  Array.from(getStore(paper).items).filter(([name]) => name.startsWith(`${prefix} `));

const listUnsavedStores = () =>
  Array.from(storeByTag.values()).filter((store) => store.unsavedNames.size > 0);

/** Reads the items under those `keys` that belong to this report. Returns their papers. */
async function readStorageKeys(keys) {
  const getPapers = (key) => papersByTag.get(key.slice(STORAGE_PREFIX.length).split(":")[0]) ?? [];
  const ownKeys = keys.filter((key) => key.startsWith(STORAGE_PREFIX) && getPapers(key).length > 0);
  await Promise.all(ownKeys.map((key) => getStore(getPapers(key)[0]).readKey(key)));
  return ownKeys.flatMap(getPapers);
}

/** Writes every unsaved item, including those that were refused before. */
async function saveStores() {
  const results = await Promise.allSettled(listUnsavedStores().map((store) => store.save()));
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
  showWarning(undefined);
}

/** Runs `task` after all earlier storage tasks. If it fails, the page warns. */
function enqueueStorageTask(task) {
  const setPendingCount = (count) => {
    pendingTaskCount = count;
    getElement("decided").ariaBusy = count > 0 ? "true" : null;
  };
  setPendingCount(pendingTaskCount + 1);
  storageQueue = storageQueue
    .then(task)
    .catch(warnOfStorage)
    .finally(() => setPendingCount(pendingTaskCount - 1));
  return storageQueue;
}

function warnOfStorage(error) {
  let cause = error.name === "QuotaExceededError" ? "is full" : "is not available";
  if (!isSecureContext) cause = "can be encrypted only for a page from a file or over HTTPS";
  showWarning(
    `This browser's storage ${cause}, so new decisions last only while this page is open. ` +
      "Before you close it, export the training file under Decisions. You can import that again.",
  );
}
