// Python has no clock of its own here: a screen says when to wake it, and what its clocks read.

import { onEffect, onSwap, report, send } from "../bridge.js";
import { silence } from "../voice/silence.js";
import { isKeptPlaying } from "../voice/sounds.js";
import { sound } from "./bell.js";

/** @type {Map<string, ReturnType<typeof setTimeout>>} One for each signal. */
const timers = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let redraw;

onSwap((app) => {
  const wait = app.dataset.tick;
  if (wait && (!document.hidden || isKeptPlaying())) later("/tick", Number(wait));
  else cancel("/tick");
  const clocks = /** @type {HTMLElement[]} */ ([...app.querySelectorAll("[data-clock]")]);
  drawClocks(clocks, performance.now());
});

onEffect("later", ({ path, seconds }) => later(path, 1000 * seconds));

const reportHidden = () =>
  report({ hidden: document.hidden, sounding: document.hidden && isKeptPlaying() });
document.addEventListener("visibilitychange", reportHidden);
document.addEventListener("audiostatechange", () => document.hidden && reportHidden());

/**
 * @param {string} path
 * @param {number} milliseconds
 */
function later(path, milliseconds) {
  cancel(path);
  const timer = setTimeout(async () => {
    await silence();
    if (timers.get(path) === timer) send("POST", path);
  }, milliseconds);
  timers.set(path, timer);
}

/** @param {string} path */
function cancel(path) {
  clearTimeout(timers.get(path));
  timers.delete(path);
}

/**
 * @param {HTMLElement[]} clocks
 * @param {number} shownAt
 */
function drawClocks(clocks, shownAt) {
  clearTimeout(redraw);
  const passed = performance.now() - shownAt;
  let wait = 1000;
  for (const clock of clocks) {
    const up = "up" in clock.dataset;
    const time = Number(clock.dataset.clock) + (up ? passed : -passed);
    const seconds = up ? Math.floor(time / 1000) : Math.max(0, Math.ceil(time / 1000));
    if (time > 0) wait = Math.min(wait, Math.ceil(up ? 1000 - (time % 1000) : time % 1000));
    const text = seconds > 60 ? minutesAndSeconds(seconds) : String(seconds);
    if (clock.textContent !== text) clock.textContent = text;
    if (clock.dataset.bell) {
      clock.parentElement?.style.setProperty("--seconds", String(seconds));
      if (clock.closest("[data-sounds]")) sound(clock, seconds);
    }
  }
  if (clocks.length) redraw = setTimeout(drawClocks, Math.max(wait, 1), clocks, shownAt);
}

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
