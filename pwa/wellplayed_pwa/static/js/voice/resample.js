// Brings a microphone down to the recogniser's rate. Browsers differ on doing that themselves.

/** Zero crossings of the filter on each side, and the positions between samples that it knows. */
const CROSSINGS = 16;
const PHASES = 64;
/** The share of the new rate's bandwidth that is kept. */
const PASSBAND = 0.96;

/** A windowed-sinc filter, read at the output's pace. */
export class Resampler {
  #step;
  #kernels;
  #recent;
  #next = 0;
  /** How far ahead, in input samples, the next output sample lies. */
  #ahead = 0;

  /**
   * @param {number} from
   * @param {number} to
   */
  constructor(from, to) {
    this.#step = from / to;
    const stretch = Math.max(1, this.#step) / PASSBAND;
    const half = Math.ceil(CROSSINGS * stretch);
    // Each sample is stored twice, so that the latest ones always lie in one run.
    this.#recent = new Float32Array(4 * half);
    this.#kernels = Array.from({ length: PHASES + 1 }, (_, phase) =>
      Float32Array.from({ length: 2 * half }, (_, tap) => {
        const distance = tap - half + phase / PHASES;
        const angle = (Math.PI * distance) / stretch;
        const taper = Math.cos((Math.PI * distance) / (2 * half)) ** 2;
        return ((angle ? Math.sin(angle) / angle : 1) * taper) / stretch;
      }),
    );
  }

  /**
   * @param {Float32Array} input
   * @param {(sample: number) => void} emit
   */
  process(input, emit) {
    const recent = this.#recent;
    const taps = recent.length / 2;
    for (const sample of input) {
      recent[this.#next] = recent[this.#next + taps] = sample;
      this.#next = (this.#next + 1) % taps;
      for (this.#ahead--; this.#ahead < 0; this.#ahead += this.#step) {
        const kernel = this.#kernels[Math.round(-this.#ahead * PHASES)];
        let sum = 0;
        for (let tap = 0; tap < taps; tap++) sum += kernel[tap] * recent[this.#next + tap];
        emit(sum);
      }
    }
  }
}
