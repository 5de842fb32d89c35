// Vosk, in its worker. It is asked one thing at a time.

export class Recogniser {
  onFailure = () => {};
  #worker = new Worker(new URL("vosk.worker.js", import.meta.url), { type: "module" });

  /** @param {string} modelUrl Fetched only the first time: Vosk keeps what it unpacks. */
  static async load(modelUrl) {
    const recogniser = new Recogniser();
    await recogniser.#ask({ modelUrl });
    return recogniser;
  }

  /**
   * @param {import("./vosk.worker.js").Step} step
   * @returns {Promise<string[]>} Vosk's own JSON.
   */
  decode(step) {
    return this.#ask(step).catch(() => {
      this.onFailure();
      return [];
    });
  }

  close() {
    this.#worker.terminate();
  }

  /** @param {object} message */
  async #ask(message) {
    const { replies, error } = await new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = () => resolve({ error: "Vosk's worker failed" });
      this.#worker.postMessage(message);
    });
    if (!error) return replies;
    this.close();
    throw new Error(error);
  }
}
