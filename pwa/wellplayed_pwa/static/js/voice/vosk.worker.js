// Vosk's worker, answering our messages in place of its own. Those cannot ask for words' timings
// without working them out for every partial result too, and write each block of sound out as JSON.

import { RecognizerWorker } from "../../vendor/vosk/vosk.worker.js#untyped";

/** @typedef {{grammar: string | null, sound: Float32Array[], finish: boolean}} Step */

/** @type {any} */
let kaldi;

/** @param {MessageEvent} event */
RecognizerWorker.prototype.handleMessage = async function ({ data }) {
  try {
    postMessage({ replies: data.modelUrl ? await load(this, data.modelUrl) : decode(this, data) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};

/** @type {(worker: any, modelUrl: string) => Promise<void>} */
async function load(worker, modelUrl) {
  worker.logger.setLogLevel(-2);
  await worker.load(modelUrl, new URL("../../vendor/vosk/vosk.wasm", import.meta.url).href);
  releaseFiles(worker.module.FS.lookupPath("/vosk").node);
}

/** @type {(worker: any, step: Step) => string[]} */
function decode({ module, model }, { grammar, sound, finish }) {
  if (grammar) {
    // A grammar is fixed when a recogniser is made, and an old one's memory is freed only by hand.
    kaldi?.delete();
    kaldi = new module.Recognizer(model, 10 * sound[0].length, grammar);
    kaldi.SetWords(true);
  }
  const replies = sound.map((block) => {
    const address = module._malloc(block.byteLength);
    const samples = block.map((sample) => sample * 32767);
    module.HEAPF32.set(samples, address / block.BYTES_PER_ELEMENT);
    const ended = kaldi.AcceptWaveform(address, block.length);
    module._free(address);
    return ended ? kaldi.Result() : kaldi.PartialResult();
  });
  return finish ? [...replies, kaldi.FinalResult()] : replies;
}

/**
 * Frees the model's files, which have been read. Vosk has written its database by now.
 * @param {{contents: any}} node Of Emscripten's file system.
 */
function releaseFiles(node) {
  if (!node.contents?.buffer) return Object.values(node.contents ?? {}).forEach(releaseFiles);
  node.contents.buffer.transfer?.(0); // At once. Before iOS 17.4 it waits for the collector.
  node.contents = null;
}
