// One microphone stream, kept flowing through unplugging, phone calls and a hidden page.

import { recordsAsACall, shareAudio } from "./audio-session.js";
import { askForMicrophone } from "./permission.js";

/** @typedef {"on" | "interrupted" | "refused" | "missing" | "busy"} State */

const CHECK_MS = 1000;
/** Checks in a row with the audio clock standing still, before its context is replaced. */
const STALLED = 3;
/** @type {Record<string, State>} */
const FAILURES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

// The speech model was trained on plain sound. Echo cancellation would put a phone into call mode,
// which turns its music down. One that is in that mode anyway plays quieter without it.
const PLAIN = { noiseSuppression: false, autoGainControl: false, echoCancellation: recordsAsACall };

export class Microphone {
  #onBlock;
  #onState;
  /** @type {MediaStream | undefined} */
  #stream;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioNode | undefined} Firefox collects a source that nothing refers to. */
  #source;
  #closed = new AbortController();
  #checker = setInterval(() => this.#check(), CHECK_MS);
  #clock = 0;
  #stalls = 0;

  /**
   * @param {string} device Its id, or "" for the usual one.
   * @param {(block: Float32Array) => void} onBlock
   * @param {(state: State) => void} onState
   */
  constructor(device, onBlock, onState) {
    this.#onBlock = onBlock;
    this.#onState = onState;
    const { signal } = this.#closed;
    document.addEventListener("visibilitychange", () => this.#check(), { signal });
    // iOS lets interrupted audio start again only within a tap.
    document.addEventListener("click", () => this.#revive(), { signal, capture: true });
    shareAudio({ recording: true });
    this.#open(device);
  }

  close() {
    this.#closed.abort();
    clearInterval(this.#checker);
    this.#release();
    shareAudio({ recording: false });
  }

  get #track() {
    return this.#stream?.getAudioTracks()[0];
  }

  /** @param {string} device */
  async #open(device) {
    try {
      const audio = { ...PLAIN, ...(device && { deviceId: { exact: device } }) };
      this.#stream = await askForMicrophone({ audio });
      if (this.#closed.signal.aborted) return this.#release();
      this.#track?.addEventListener("ended", () => this.#check());
      await this.#connect();
    } catch (error) {
      if (this.#closed.signal.aborted) return;
      const state = FAILURES[/** @type {Error} */ (error).name] ?? "busy";
      this.#release();
      if (device && state !== "refused") this.#open("");
      else this.#onState(state);
    }
  }

  async #connect() {
    const stream = /** @type {MediaStream} */ (this.#stream);
    this.#disconnect();
    const context = new AudioContext();
    this.#context = context;
    try {
      await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
    } catch (error) {
      if (context === this.#context) throw error;
    }
    if (context !== this.#context) return;
    const mono = { channelCount: 1, channelCountMode: /** @type {const} */ ("explicit") };
    const capture = new AudioWorkletNode(context, "capture", mono);
    capture.port.onmessage = ({ data }) => {
      if (document.hidden || context !== this.#context) return;
      this.#onBlock(data);
      this.#onState(this.#track?.muted ? "interrupted" : "on");
    };
    this.#source = context.createMediaStreamSource(stream);
    this.#source.connect(capture).connect(context.destination);
  }

  #check() {
    const track = this.#track;
    if (!track || !this.#context) return;
    track.enabled = !document.hidden;
    if (document.hidden || !this.#source) return;
    if (track.readyState === "ended") {
      this.#release();
      this.#open("");
      return;
    }
    this.#stalls = this.#context.currentTime === this.#clock ? this.#stalls + 1 : 0;
    this.#clock = this.#context.currentTime;
    if (this.#stalls) this.#context.resume().catch(() => {});
    if (this.#stalls === STALLED) this.#reconnect();
    if (this.#stalls === 2 * STALLED) this.#onState("interrupted");
  }

  #revive() {
    if (this.#stalls > STALLED) this.#reconnect();
    else if (this.#context?.state !== "running") this.#context?.resume().catch(() => {});
  }

  #reconnect() {
    this.#connect().catch(() => this.#onState("busy"));
  }

  #disconnect() {
    this.#source?.disconnect();
    this.#context?.close().catch(() => {});
    this.#context = this.#source = undefined;
    this.#clock = 0;
  }

  #release() {
    this.#disconnect();
    this.#track?.stop();
    this.#stream = undefined;
    this.#stalls = 0;
  }
}
