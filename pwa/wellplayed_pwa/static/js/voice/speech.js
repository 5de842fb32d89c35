// Speaks one line at a time in one of the device's own voices, and always comes to an end.

import { report } from "../bridge.js";
import { ranked } from "./voices.js";

/** @typedef {"spoken" | "silent" | "cut"} Outcome */

/** The room and a wireless speaker are still sounding this long after a line. */
const ECHO_MS = 300;
const POLL_MS = 250;
/** A phone's engine can take five seconds to begin. One that has not by now never will. */
const START_MS = 6000;
/** A device that lists no voice, and has just said nothing, is not waited for so long again. */
const HOPELESS_MS = 1500;
/** Far slower than any voice, so that only an engine that has hung meets the limit. */
const MS_PER_LETTER = 130;

const engine = /** @type {SpeechSynthesis | undefined} */ (globalThis.speechSynthesis);
/** @type {{utterance: SpeechSynthesisUtterance, end: (outcome: Outcome) => void} | undefined} */
let current;
let echoUntil = 0;
let unlocked = false;
/** The last line made no sound, so the next is not taken to be audible until it begins. */
let mute = false;

/** @type {[number, string]} Its number and its text. */
let latest = [0, ""];

/** The line that the microphone might be hearing, if any. */
export const audibleLine = () =>
  (current && !mute) || performance.now() < echoUntil ? latest : null;

/**
 * @param {string} text
 * @param {{voice?: string, rate?: number, volume?: number}} manner
 * @returns {Promise<Outcome>}
 */
export function speak(text, { voice: name, rate = 1, volume = 1 } = {}) {
  hush();
  const voices = engine?.getVoices() ?? [];
  const usable = ranked(voices);
  const voice = usable.find((each) => each.name === name) ?? usable[0];
  // Some engines list nothing until they have spoken, so an empty list is worth a try.
  if (!engine || (voices.length && !voice)) return Promise.resolve("silent");
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { rate, volume });
  utterance.lang = voice?.lang ?? "en-GB";
  if (voice) utterance.voice = voice;

  return new Promise((resolve) => {
    const toStart = mute && !voice ? HOPELESS_MS : START_MS;
    let waited = 0;
    let begun = false;
    const begin = () => {
      begun = true;
      mute = false;
    };
    /** @param {Outcome} outcome */
    const end = (outcome) => {
      if (current?.utterance !== utterance) return;
      current = undefined;
      clearInterval(watch);
      if (outcome !== "cut") mute = outcome === "silent";
      if (!mute) echoUntil = performance.now() + ECHO_MS;
      resolve(outcome);
    };
    // Engines lose their events, so their state is watched too, and so is the time.
    const watch = setInterval(() => {
      waited += POLL_MS;
      // With no voice at all, an engine may claim to be speaking for ever.
      if (voice && engine.speaking) begin();
      const allowed = toStart + (begun ? (MS_PER_LETTER * text.length) / Math.min(rate, 1) : 0);
      if (waited < allowed && (engine.speaking || !begun)) return;
      end(begun ? "spoken" : "silent");
      engine.cancel();
    }, POLL_MS);
    utterance.onstart = begin;
    utterance.onend = () => end("spoken");
    utterance.onerror = () => end(begun ? "spoken" : "silent");
    current = { utterance, end };
    latest = [latest[0] + 1, text];
    engine.speak(utterance);
  });
}

export function hush({ echo = true } = {}) {
  if (current) {
    current.end("cut");
    engine?.cancel();
  }
  if (!echo) echoUntil = 0;
}

/** Only the Voice screen shows them, so no other is redrawn. */
function listVoices() {
  const voices = [...new Set(ranked(engine?.getVoices() ?? []).map(({ name }) => name))];
  report({ voices }, { refresh: Boolean(document.querySelector('[data-path="/voice"]')) });
}

listVoices();
if (engine) engine.onvoiceschanged = listVoices;

// iOS ignores speech until some has been started from within a tap.
document.addEventListener(
  "click",
  ({ target, isTrusted }) => {
    const wanted = /** @type {Element} */ (target).closest("[data-speaks]");
    if (unlocked || !isTrusted || !wanted || !engine) return;
    unlocked = true;
    engine.speak(Object.assign(new SpeechSynthesisUtterance(" "), { volume: 0 }));
  },
  { capture: true },
);
