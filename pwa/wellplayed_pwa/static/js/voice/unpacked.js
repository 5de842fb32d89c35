// Vosk's own database of unpacked models. Every copy of the app on one origin shares it.

const DATABASE = "/vosk";
const FILES = "FILE_DATA";

/** @param {string} address As Vosk's worker names it. */
const folderOf = (address) => `${DATABASE}/${address.replace(/\W/g, "_")}`;

/**
 * Delete the models whose address begins so, and the database too if it has no others.
 * @param {string} address
 * @param {string} [spared] The address of one to keep.
 */
export async function forgetUnpacked(address, spared) {
  /** @type {IDBDatabase} */
  const database = await outcome(indexedDB.open(DATABASE));
  let left = 0;
  try {
    if (database.objectStoreNames.contains(FILES)) {
      const files = database.transaction(FILES, "readwrite").objectStore(FILES);
      for (const path of await outcome(files.getAllKeys())) {
        const isSpared = spared && path.startsWith(folderOf(spared));
        if (path.startsWith(folderOf(address)) && !isSpared) files.delete(path);
      }
      left = await outcome(files.count());
    }
  } finally {
    database.close();
  }
  if (left) return;
  await new Promise((resolve) => {
    // While another tab listens the request is blocked, and goes through when that tab stops.
    const request = indexedDB.deleteDatabase(DATABASE);
    request.onsuccess = request.onerror = request.onblocked = resolve;
  });
}

/** @param {IDBRequest} request */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
