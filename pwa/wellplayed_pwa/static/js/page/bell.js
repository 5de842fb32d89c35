// Three pips and a bell mark the end of an interval, by the clock that the screen shows.

import { onSwap } from "../bridge.js";
import { isKeptPlaying, keepPlaying, play } from "../voice/sounds.js";

const PIPS = 3;
/** One interval's end and the next one's start are one change, and get one bell. */
const ONE_CHANGE_MS = 1500;

let shown = { interval: "", seconds: 0 };
let rung = { at: -Infinity, name: "" };

onSwap((app) => keepPlaying(Boolean(app.querySelector("[data-locked-bells]"))));

/**
 * @param {HTMLElement} clock
 * @param {number} seconds What it now reads.
 */
export function sound({ dataset }, seconds) {
  const interval = dataset.bell ?? "";
  /** @type {Record<string, string | null>} */
  const bells = JSON.parse(dataset.bells ?? "{}");
  const began = interval !== shown.interval && seconds > 0;
  const counted = interval === shown.interval && seconds < shown.seconds;
  // A busy page can miss a second.
  const reached = bells[seconds] ?? (shown.seconds === seconds + 2 ? bells[seconds + 1] : null);
  shown = { interval, seconds };
  // A class that is neither seen nor heard is waiting, whatever this clock says.
  if (bells.start && document.hidden && !isKeptPlaying()) return;
  if (began) ring(bells.start ?? "bell");
  else if (counted && (seconds === 0 || reached)) ring(reached ?? "bell");
  else if (counted && seconds <= PIPS) play("pip", true);
}

/** @param {string} name */
function ring(name) {
  if (name === rung.name && performance.now() - rung.at < ONE_CHANGE_MS) return;
  rung = { at: performance.now(), name };
  play(name, true);
}
