// The Store of storage/store.py, on IndexedDB.

const TABLE = "items";
/** How a lost connection shows itself, as it does on iOS after the app has been away. */
const CONNECTION_LOST = ["InvalidStateError", "UnknownError"];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("wellplayed", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>} Settles only once the transaction is committed.
 */
async function attempt(mode, work) {
  connection ??= open();
  const transaction = (await connection).transaction(TABLE, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
  });
  const worked = work(transaction.objectStore(TABLE)).catch((error) => {
    // Left alone, the transaction would commit the changes made before the error.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([worked, committed]))[0];
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work, mayRetry = true) {
  try {
    return await attempt(mode, work);
  } catch (error) {
    connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    const { name } = /** @type {Error} */ (error);
    // Pyodide does not know Chromium's QuotaExceededError for an error, so it gets a plain one.
    if (!mayRetry || !CONNECTION_LOST.includes(name)) throw new Error(name);
    return transact(mode, work, false);
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Anything with structure crosses to and from Python as JSON, which is cheaper than proxies. */
export const store = {
  /** @param {string} key */
  get: (key) => transact("readonly", (table) => result(table.get(key))),

  /**
   * @param {string} prefix
   * @param {string} after
   */
  scan: (prefix, after) =>
    transact("readonly", async (table) => {
      const end = `${prefix}\uffff`;
      if (after >= end) return "[[],[]]";
      const range =
        after < prefix ? IDBKeyRange.bound(prefix, end) : IDBKeyRange.bound(after, end, true);
      const columns = [result(table.getAllKeys(range)), result(table.getAll(range))];
      return JSON.stringify(await Promise.all(columns));
    }),

  /**
   * @param {string} json The changes and the expectations, each as text or null by key.
   * @returns {Promise<boolean>} False, with nothing changed, if an expectation is not met.
   */
  write: (json) =>
    transact("readwrite", async (table) => {
      const [changes, expected] = JSON.parse(json);
      const found = await Promise.all(Object.keys(expected).map((key) => result(table.get(key))));
      if (Object.values(expected).some((text, at) => text !== (found[at] ?? null))) return false;
      for (const [key, text] of Object.entries(changes)) {
        if (text === null) table.delete(key);
        else table.put(text, key);
      }
      table.transaction.commit(); // Or it would first wait to hear that each change went in.
      return true;
    }),
};
