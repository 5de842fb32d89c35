// Keeps one Python worker running: starts it, passes it requests, and replaces it if it dies.

import { WHEELS } from "./host.js";
import { firstDownload, isCached } from "./precache.js";
import { showFailure, showProgress, showState } from "./status.js";
import { Watchdog } from "./watchdog.js";

/**
 * @typedef {{name: string} & Record<string, any>} Effect
 * @typedef {{html: string | null, tick?: number | null, effects: Effect[]}} Answer
 * @typedef {{method: string, path: string, fields: [string, string | File][], scene: string}} Ask
 * @typedef {object} Page
 * @property {Promise<unknown>} prepared Must settle before the launch.
 * @property {() => Record<string, unknown>} facts
 * @property {(effect: Effect) => void} carryOut
 * @property {(building: boolean) => void} onBootCache
 * @property {(resume: boolean) => Promise<void>} launch Makes the first request.
 */

/** Seconds of silence that count as a hang. Each hang doubles them, for a device that is slow. */
const PATIENCE = { start: 60, answer: 20, lengthy: 180, bootCache: 300 };
/** More restarts than this within a minute, and another would not help. */
const MAX_RESTARTS = 3;
const NO_ANSWER = { html: null, effects: [] };

export class Python {
  running = false;
  #page;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{ask: Ask, resolve: (answer: Answer) => void}[]} Oldest first. */
  #waiting = [];
  /** @type {number[]} */
  #restarts = [];
  /** @type {(reply: object) => void} */
  #stepped = () => {};
  #slowness = 1;
  #answered = false;
  #bootCache = false;
  #watchdog = new Watchdog(() => {
    this.#slowness *= 2;
    this.#recover("Python stopped answering");
  });

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    // Safari freezes a page that is left, to bring it back later. A worker frozen in the middle of
    // a transaction would hold up every write by the next page, so it goes, and a return reloads.
    addEventListener("pagehide", () => this.#worker?.terminate());
    window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    if (typeof WebAssembly === "undefined") showFailure("browser");
    else firstDownload.then(() => this.#start(isCached()));
  }

  /**
   * @param {Ask} ask
   * @returns {Promise<Answer>}
   */
  ask(ask) {
    return new Promise((resolve) => {
      this.#waiting.push({ ask, resolve });
      if (!this.running) return;
      this.#post(ask);
      if (this.#waiting.length === 1) this.#watch();
    });
  }

  /**
   * For the audio pipeline, one at a time. It skips the queue of requests, and draws nothing.
   * @param {object} message
   * @returns {Promise<any>}
   */
  async step(message) {
    if (!this.running) return {};
    this.#worker?.postMessage({ step: JSON.stringify(message) });
    return new Promise((resolve) => {
      this.#stepped = resolve;
    });
  }

  /** @param {boolean} bootCache */
  #start(bootCache) {
    showState("starting");
    showProgress(1);
    this.#bootCache = bootCache;
    const { worker, missed = [] } = window.headStart ?? {
      worker: spawn("./worker/serve.js", { bootCache, cached: isCached() }),
    };
    window.headStart = undefined;
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = ({ message = "The worker did not load" }) => {
      // A worker's last error can arrive after it has been replaced.
      if (worker === this.#worker) this.#recover(message);
    };
    this.#watch();
    for (const event of missed) if (worker === this.#worker) worker.dispatchEvent(event);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "answer") this.#deliver(message.answer);
    else if (message.type === "step") this.#stepped(message.reply);
    else if (message.type === "effect") this.#meanwhile(message.effect);
    else if (message.type === "failed") this.#recover(message.reason);
    else if (message.type === "ready") this.#page.prepared.then(() => this.#launch(message.slow));
    else if (message.type === "alive") {
      if (message.progress !== undefined) showProgress(message.progress);
      this.#watch();
    }
  }

  /** @param {boolean} slow Whether Python had to start without its boot cache. */
  async #launch(slow) {
    const held = this.#waiting.splice(0);
    const building = slow && isCached();
    if (building) this.#page.onBootCache(true);
    this.running = true;
    const launched = this.#page.launch(this.#restarts.length < 2);
    for (const { ask, resolve } of held) this.ask(ask).then(resolve);
    await launched;
    if (!building) return;
    await buildBootCache();
    this.#page.onBootCache(false);
    performance.mark("boot-cache-built");
  }

  /** @param {Ask} ask */
  #post({ scene, ...request }) {
    this.#worker?.postMessage({ ...request, device: { ...this.#page.facts(), scene } });
  }

  /** @param {Effect} effect One from the middle of a long task, which is so still alive. */
  #meanwhile(effect) {
    this.#watchdog.allow(PATIENCE.lengthy * this.#slowness);
    if (effect.name !== "progress") return this.#page.carryOut(effect);
    showProgress(effect.share, effect.task);
    showState("working");
  }

  /** @param {Answer} answer */
  #deliver(answer) {
    if (!this.#answered) performance.mark("python-ready");
    this.#answered = true;
    this.#waiting.shift()?.resolve(answer);
    this.#watch();
  }

  #watch() {
    const [oldest] = this.#waiting;
    if (this.running) showState(oldest ? "busy" : "idle");
    if (this.running && !oldest) return this.#watchdog.rest();
    const lengthy = oldest?.ask.fields.some(([, value]) => value instanceof File);
    const task = !this.running ? "start" : lengthy ? "lengthy" : "answer";
    this.#watchdog.allow(PATIENCE[task] * this.#slowness);
  }

  /** @param {string} reason */
  #recover(reason) {
    const wasRunning = this.running;
    this.running = false;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#stepped({});
    this.#watchdog.rest();
    if (!wasRunning && this.#bootCache) {
      console.warn(`Starting again without the boot cache. ${reason}`);
      return this.#start(false);
    }
    console.error(reason);
    if (!wasRunning) return showFailure("start");
    // The request in hand is not made again: it may be stored already, or be the cause.
    this.#waiting.shift()?.resolve(NO_ANSWER);
    const now = performance.now();
    this.#restarts = [...this.#restarts.filter((time) => now - time < 60_000), now];
    if (this.#restarts.length > MAX_RESTARTS) showFailure("crash");
    else this.#start(isCached() && this.#restarts.length === 1);
  }
}

/**
 * @param {string} script
 * @param {object} [options]
 */
function spawn(script, options) {
  const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
  worker.postMessage({ wheels: WHEELS, touchPoints: navigator.maxTouchPoints, ...options });
  return worker;
}

/** In a worker of its own, since compiling takes seconds in which no tap would be answered. */
async function buildBootCache() {
  const builder = spawn("./worker/build-boot-cache.js");
  const watchdog = new Watchdog(() => builder.dispatchEvent(new Event("error")));
  // Pyodide waits for ever if its WebAssembly will not start, and the builder holds a lock.
  watchdog.allow(PATIENCE.bootCache);
  await new Promise((resolve) => {
    builder.onmessage = builder.onerror = resolve;
  });
  watchdog.rest();
  builder.terminate();
}
