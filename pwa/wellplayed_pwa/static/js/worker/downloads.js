/**
 * Follow this worker's downloads. Pyodide reports no progress, and if its WebAssembly file fails
 * to arrive it waits for ever.
 * @param {number} expected Bytes in all.
 * @param {(share: number) => void} onProgress
 * @param {(error: unknown) => void} onFailure
 * @returns {() => void} Stops following.
 */
export function watchDownloads(expected, onProgress, onFailure) {
  const { fetch } = self;
  let received = 0;

  /** @param {Response} response */
  async function count(response) {
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
    const write = (/** @type {Uint8Array} */ chunk) => {
      received += chunk.length;
      onProgress(received / expected);
    };
    await response.clone().body?.pipeTo(new WritableStream({ write }));
  }

  self.fetch = (...request) => {
    const response = fetch(...request);
    response.then(count).catch(onFailure);
    return response;
  };
  return () => {
    self.fetch = fetch;
  };
}
