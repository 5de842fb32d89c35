// Vosk in its worker, with one grammar at a time. native/recogniser.py is its twin.

import { BLOCK, RATE } from "./denoise.js";

const LEVELS_KEPT = 160;
/** Blocks. A phone that is this far behind drops audio, or it would never catch up. */
const MAX_BACKLOG = 200;

/** @param {string} name */
const vendored = (name) => new URL(`../../vendor/vosk/${name}`, import.meta.url).href;

export class Recogniser {
  /** @type {(result: object) => void} Gets what `Listener.hear` takes. */
  onResult = () => {};
  onFailure = () => {};
  #client;
  /** @type {any} */
  #kaldi;
  /** @type {(number | null)[]} The level of each block not yet answered; null for a `finish`. */
  #unanswered = [];
  /** @type {number[]} */
  #levels = [];
  #blocks = 0;

  /** @param {string} modelUrl Fetched only the first time: Vosk keeps what it unpacks. */
  static async load(modelUrl) {
    const { VoskClient } = await import(vendored("vosk.wasm.js"));
    const workerUrl = vendored("vosk.worker.js");
    const client = new VoskClient({
      modelUrl,
      workerUrl,
      wasmUrl: vendored("vosk.wasm"),
      logLevel: -2,
    });
    try {
      await new Promise((resolve, reject) => {
        client.on("load", resolve);
        client.on("error", (/** @type {{error: string}} */ { error }) => reject(new Error(error)));
        client.worker.onerror = reject;
      });
    } catch (error) {
      client.worker.terminate();
      throw error;
    }
    return new Recogniser(client);
  }

  /** @param {any} client */
  constructor(client) {
    this.#client = client;
    client.worker.onerror = () => this.onFailure();
  }

  /**
   * A grammar is fixed when a recogniser is made, and an old one's memory is freed only by hand.
   * @param {string} grammar
   */
  expect(grammar) {
    this.#kaldi?.remove();
    this.#unanswered = [];
    this.#blocks = 0;
    this.#kaldi = new this.#client.KaldiRecognizer(RATE, grammar);
    this.#kaldi.setWords(true);
    this.#kaldi.on("partialresult", () => this.#answered());
    this.#kaldi.on("result", (/** @type {any} */ { result }) => this.#answered(result));
    this.#kaldi.on("error", () => this.onFailure());
  }

  /** @param {{samples: Float32Array, level: number}} block */
  feed({ samples, level }) {
    if (!this.#kaldi || this.#unanswered.length >= MAX_BACKLOG) return;
    this.#unanswered.push(Math.round(level * 10) / 10);
    this.#kaldi.acceptWaveformFloat(samples, RATE);
  }

  /** Take the speech so far as complete, without waiting for silence. */
  finish() {
    this.#unanswered.push(null);
    this.#kaldi?.retrieveFinalResult();
  }

  close() {
    this.#client.worker.terminate();
  }

  /**
   * Time is counted in the blocks answered, so that levels fit the words however far Vosk lags.
   * @param {{result?: object[]}} [result]
   */
  #answered(result) {
    const level = this.#unanswered.shift();
    if (typeof level === "number") {
      this.#blocks++;
      if (this.#levels.push(level) > LEVELS_KEPT) this.#levels.shift();
    }
    if (!result?.result?.length) return;
    this.onResult({ ...result, now: (this.#blocks * BLOCK) / RATE, levels: this.#levels });
  }
}
