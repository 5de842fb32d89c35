// The audio worklet: posts the microphone to the page in blocks of a tenth of a second.

// TypeScript has no library for a worklet's globals.
const { AudioWorkletProcessor, registerProcessor, sampleRate } = /** @type {any} */ (globalThis);

class Capture extends AudioWorkletProcessor {
  #block = new Float32Array(sampleRate / 10);
  #filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[channel]]) {
    for (let i = 0; i < channel?.length; i++) {
      this.#block[this.#filled++] = channel[i];
      if (this.#filled < this.#block.length) continue;
      this.port.postMessage(this.#block);
      this.#filled = 0;
    }
    return true;
  }
}

registerProcessor("capture", Capture);
