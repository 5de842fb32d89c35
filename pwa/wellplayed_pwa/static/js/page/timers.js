// Python has no clock of its own here: a screen says when to wake it, and what its clocks read.

import { onSwap, report, send } from "../bridge.js";

/** @type {ReturnType<typeof setTimeout> | undefined} */
let tick;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let redraw;

onSwap((app) => {
  clearTimeout(tick);
  const wait = app.dataset.tick;
  if (wait && !document.hidden) tick = setTimeout(() => send("POST", "/tick"), Number(wait));
  drawClocks([...app.querySelectorAll("[data-clock]")], performance.now());
});

document.addEventListener("visibilitychange", () => report({ hidden: document.hidden }));

/**
 * @param {Element[]} clocks
 * @param {number} shownAt
 */
function drawClocks(clocks, shownAt) {
  clearTimeout(redraw);
  const passed = performance.now() - shownAt;
  for (const clock of clocks) {
    const from = Number(clock.getAttribute("data-clock"));
    const seconds = clock.hasAttribute("data-up")
      ? Math.floor((from + passed) / 1000)
      : Math.max(0, Math.ceil((from - passed) / 1000));
    const text = seconds > 60 ? minutesAndSeconds(seconds) : String(seconds);
    if (clock.textContent !== text) clock.textContent = text;
  }
  if (clocks.length) redraw = setTimeout(drawClocks, 250, clocks, shownAt);
}

/** @param {number} seconds */
function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
