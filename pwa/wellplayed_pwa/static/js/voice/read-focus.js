// With the narrator on, the keyboard's focus is read out, for a player with no screen reader.

import { onSwap, send } from "../bridge.js";

const MOVES_FOCUS = ["Tab", "PageUp", "ArrowLeft"];
const PRESSES = ["Enter", " ", "PageDown", "ArrowRight", "Escape"];

let pressed = false;

/** @param {Element | null | undefined} element */
function nameOf(element) {
  if (!(element instanceof HTMLElement)) return "";
  const label = document.getElementById(element.getAttribute("aria-labelledby") ?? "");
  return element.getAttribute("aria-label") ?? (label ?? element).textContent;
}

function readFocus() {
  const focused = document.activeElement;
  if (!focused?.closest("#app[data-speaks] *")) return;
  send("POST", "/voice/focus", {
    group: nameOf(focused.parentElement?.closest("[role=group]")),
    name: nameOf(focused),
    value: focused instanceof HTMLInputElement ? focused.value : "",
    pressed: focused.getAttribute("aria-pressed") ?? "",
  });
}

document.addEventListener("keydown", ({ key, target }) => {
  pressed = PRESSES.includes(key) && !(target instanceof HTMLInputElement);
});
document.addEventListener("keyup", ({ key }) => MOVES_FOCUS.includes(key) && readFocus());
onSwap((app) => {
  // In a game, the narration says what a press did.
  if (pressed && !app.matches(".table")) readFocus();
  pressed = false;
});
