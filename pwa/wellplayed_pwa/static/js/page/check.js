// Tries what the app needs of a phone, with the app's own parts. settings/phone_check.py words it.

import { onTap, report, send } from "../bridge.js";
import { BASE } from "../host.js";
import { isCached, missingFiles } from "../precache.js";
import { keptModel } from "../voice/kept.js";
import { stop as stopListening } from "../voice/listening.js";
import { Microphone } from "../voice/microphone.js";
import { Recogniser } from "../voice/recogniser.js";
import { play } from "../voice/sounds.js";
import { speak } from "../voice/speech.js";

/** @typedef {[outcome: string, figure?: string | number]} Found */

const LISTEN_MS = 3000;
const CHIME_MS = 1000;
/** Long enough to answer a question about the microphone, or for an old phone to load the model. */
const PATIENCE_MS = 60_000;

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
const seconds = (/** @type {number} */ ms) => (ms / 1000).toFixed(1);

/** @type {Record<string, () => Promise<Found>>} */
const TRIALS = {
  start: async () => ["ok", seconds(performance.getEntriesByName("python-ready")[0].startTime)],

  async storage() {
    const { quota, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (!quota) return ["ok_unmeasured"];
    const kept = await navigator.storage.persisted();
    return [kept ? "ok_kept" : "ok", Math.floor((quota - usage) / 1e6)];
  },

  async offline() {
    if (!isCached()) return ["absent"];
    const missing = await missingFiles();
    return missing ? ["lacking", missing] : ["ok"];
  },

  async sound() {
    const context = new AudioContext();
    play("won", true);
    await pause(CHIME_MS);
    const running = context.currentTime > 0;
    context.close();
    return [running ? "ok" : "stuck"];
  },

  async narrator() {
    const outcome = await speak("This is the narrator.");
    return [
      outcome === "spoken" ? "ok" : "silent",
      window.speechSynthesis?.getVoices().length ?? 0,
    ];
  },

  async microphone() {
    if (!navigator.mediaDevices) return ["missing"];
    let peak = 0;
    /** @type {Microphone | undefined} */
    let microphone;
    const hear = (/** @type {Float32Array} */ block) => {
      peak = Math.max(peak, ...block.map(Math.abs));
    };
    const opened = new Promise((resolve) => {
      microphone = new Microphone("", hear, resolve);
    });
    const state = await Promise.race([opened, pause(PATIENCE_MS - LISTEN_MS).then(() => "busy")]);
    if (state === "on") await pause(LISTEN_MS);
    microphone?.close();
    if (state !== "on") return [state === "interrupted" ? "busy" : state];
    return peak ? ["ok", Math.min(100, Math.ceil(100 * peak))] : ["silent"];
  },

  async recogniser() {
    const model = await keptModel();
    if (!model) return ["absent"];
    const began = performance.now();
    (await Recogniser.load(BASE + model.url)).close();
    return ["ok", seconds(performance.now() - began)];
  },

  async awake() {
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    await lock?.release();
    return [lock ? "ok" : "absent"];
  },

  async sharing() {
    if (!navigator.canShare?.({ url: BASE })) return ["absent"];
    const backup = new File(["{}"], "backup.jsonl", { type: "application/jsonl" });
    return [navigator.canShare({ files: [backup] }) ? "ok" : "ok_links"];
  },
};

/** @param {string} name */
async function attempt(name) {
  const late = pause(PATIENCE_MS).then(() => ["failed", "no answer"]);
  // An error's message could hold an address, so only its name is reported.
  const tried = TRIALS[name]().catch((error) => ["failed", error?.name ?? "an error"]);
  const [outcome, figure = ""] = await Promise.race([tried, late]);
  await send("POST", `/check/${name}`, { outcome, figure: String(figure) });
}

// All begin at once, since WebKit allows most of them only within the tap.
onTap("[data-check]", async () => {
  stopListening();
  report({ checking: true });
  await Promise.all(Object.keys(TRIALS).map(attempt));
  report({ checking: false });
});
