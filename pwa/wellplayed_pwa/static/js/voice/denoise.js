// Quietens steady noise and evens out the volume, ahead of the recogniser.
// This is the twin of wellplayed_voice/native/denoise.py, on which accuracy is measured.
// A test holds the two to the same output.

export const RATE = 16000;
export const BLOCK = 800;

const HOP = 160;
const WINDOW = 480;
const FFT = 512;
const BINS = FFT / 2 + 1;
const TO_MEAN_SQUARE = 2 / (FFT * HOP);
const SPEECH_BINS = [6, 128]; // 190 Hz to 4 kHz.
const TINY = 1e-12;

const NOISE_STEP_DB = 0.08;
const MEAN_OVER_MEDIAN = 1.5;
const SMOOTHING = 0.9;
const FLOOR = 0.35;
const NOISE_RMS = 0.02;
const PEAK_RMS = 0.25;
const MAX_GAIN = 16;
const PEAK_DECAY = 0.9985;

/** @type {(length: number, at: (index: number) => number) => Float64Array} */
const table = (length, at) => Float64Array.from({ length }, (_, index) => at(index));
const TAPER = table(WINDOW, (i) => Math.sin((Math.PI * i) / WINDOW) / Math.sqrt(WINDOW / HOP / 2));
const COS = table(FFT / 2, (i) => Math.cos((2 * Math.PI * i) / FFT));
const SIN = table(FFT / 2, (i) => -Math.sin((2 * Math.PI * i) / FFT));

/** A Wiener filter, with each frequency's running median as its noise. */
export class Denoiser {
  #input = new Float64Array(WINDOW);
  #output = new Float64Array(WINDOW);
  #real = new Float64Array(FFT);
  #imaginary = new Float64Array(FFT);
  #median = new Float64Array(BINS);
  #speech = new Float64Array(BINS);
  #gains = new Float64Array(BINS);
  #frames = 0;
  #peak = TINY;

  /**
   * BLOCK samples from -1 to 1, cleaned and 20 ms late, and their speech's level in dB.
   * @param {Float32Array} block
   */
  process(block) {
    const samples = new Float32Array(BLOCK);
    let power = 0;
    for (let start = 0; start < BLOCK; start += HOP) {
      const hop = block.subarray(start, start + HOP);
      this.#input.copyWithin(0, HOP).set(hop, WINDOW - HOP);
      this.#output.copyWithin(0, HOP).fill(0, WINDOW - HOP);
      // A muted microphone says nothing about the room.
      if (hop.some((sample) => sample !== 0)) {
        this.#filter();
        power += this.#speech.subarray(...SPEECH_BINS).reduce((sum, bin) => sum + bin);
      }
      samples.set(this.#output.subarray(0, HOP), start);
    }
    return { samples, level: 10 * Math.log10((power * TO_MEAN_SQUARE * HOP) / BLOCK + TINY) };
  }

  #filter() {
    const real = this.#real.fill(0);
    const imaginary = this.#imaginary.fill(0);
    for (let i = 0; i < WINDOW; i++) real[i] = this.#input[i] * TAPER[i];
    transform(real, imaginary);
    const volume = this.#weigh();
    for (let i = 0; i < FFT; i++) {
      const gain = (this.#gains[Math.min(i, FFT - i)] * volume) / FFT;
      real[i] *= gain;
      imaginary[i] *= gain;
    }
    transform(imaginary, real); // With its parts swapped, the transform runs backwards.
    for (let i = 0; i < WINDOW; i++) this.#output[i] += real[i] * TAPER[i];
  }

  /** Sets each frequency's gain for the frame, and returns the gain for them all. */
  #weigh() {
    this.#frames++;
    const step = 10 ** (Math.max(NOISE_STEP_DB, 10 / this.#frames) / 10); // Long strides at first.
    let kept = 0;
    let allNoise = 0;
    for (let i = 0; i < BINS; i++) {
      const power = this.#real[i] ** 2 + this.#imaginary[i] ** 2 + TINY;
      const moved = this.#median[i] * (power > this.#median[i] ? step : 1 / step);
      this.#median[i] = this.#frames <= WINDOW / HOP ? power : moved;
      const noise = this.#median[i] * MEAN_OVER_MEDIAN;
      const above = SMOOTHING * this.#speech[i] + (1 - SMOOTHING) * Math.max(power - noise, 0);
      const gain = above / (above + noise);
      this.#speech[i] = gain ** 2 * power;
      this.#gains[i] = Math.max(gain, FLOOR);
      kept += this.#gains[i] ** 2 * power;
      allNoise += noise;
    }
    this.#peak = Math.max(this.#peak * PEAK_DECAY, Math.sqrt(kept * TO_MEAN_SQUARE));
    const noiseLeft = Math.sqrt(allNoise * TO_MEAN_SQUARE) * FLOOR;
    return Math.min(NOISE_RMS / noiseLeft, PEAK_RMS / this.#peak, MAX_GAIN);
  }
}

/**
 * A radix-2 fast Fourier transform, in place.
 * @param {Float64Array} real
 * @param {Float64Array} imaginary
 */
function transform(real, imaginary) {
  for (let i = 1, j = 0; i < FFT; i++) {
    let bit = FFT >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) {
      [real[i], real[j]] = [real[j], real[i]];
      [imaginary[i], imaginary[j]] = [imaginary[j], imaginary[i]];
    }
  }
  for (let half = 1; half < FFT; half *= 2) {
    for (let start = 0; start < FFT; start += 2 * half) {
      for (let k = 0; k < half; k++) {
        const a = start + k;
        const b = a + half;
        const turn = (k * FFT) / (2 * half);
        const x = real[b] * COS[turn] - imaginary[b] * SIN[turn];
        const y = real[b] * SIN[turn] + imaginary[b] * COS[turn];
        real[b] = real[a] - x;
        imaginary[b] = imaginary[a] - y;
        real[a] += x;
        imaginary[a] += y;
      }
    }
  }
}
