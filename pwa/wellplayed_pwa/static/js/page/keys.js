// Keyboards and presentation clickers, and where the focus goes when the screen changes.

import { onSwap } from "../bridge.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const focusedButton = () => document.activeElement?.closest("button");

/** @type {string | undefined} */
let scene;
let focusedId = "";

document.addEventListener("focusin", ({ target }) => {
  focusedId = /** @type {Element} */ (target).id;
});

onSwap((app) => {
  if (app.dataset.scene === scene) {
    // An element loses the focus when the morph moves it.
    if (!app.contains(document.activeElement)) {
      document.getElementById(focusedId)?.focus({ preventScroll: true });
    }
    if (app.contains(document.activeElement)) return;
  }
  // A first screen that was read from the top needs no help.
  if (scene !== undefined || app.dataset.scene !== "/") {
    all("[data-focus]")[0]?.focus({ preventScroll: true });
  }
  scene = app.dataset.scene;
});

/** A clicker has two buttons. One moves the ring round the screen, the likeliest choices first. */
function moveRing() {
  const likeliest = all("[data-choice], [data-main]");
  const buttons = [
    ...new Set([...likeliest, ...all(".dock button, .stage button"), ...all("button")]),
  ];
  const shown = buttons.filter((button) => button.offsetParent && !button.matches(":disabled"));
  const place = shown.indexOf(/** @type {HTMLElement} */ (focusedButton()));
  shown[(place + 1) % shown.length]?.focus();
}

/** The other presses the ringed button, or else the main one. */
function pressOnward() {
  const ringed = focusedButton();
  const main = all("[data-main]")[0];
  const button = ringed && !(main && ringed.matches("[data-pad]")) ? ringed : main;
  if (button) button.click();
  else moveRing();
}

/** @param {KeyboardEvent} event */
function actionFor({ key, target }) {
  const on = /** @type {Element} */ (target);
  if (key === "PageDown") return pressOnward;
  if (key === "PageUp") return moveRing;
  if (key === "Escape") return () => all("[data-back]")[0]?.click();
  if (on.matches("input, textarea, select")) return null;
  if (key === "ArrowRight") return pressOnward;
  if (key === "ArrowLeft") return moveRing;
  if ((key === "Enter" || key === " ") && !on.matches("button, a, summary")) return pressOnward;
  const bound = all("[data-key]").find((button) => button.dataset.key === key.toLowerCase());
  return bound && (() => bound.click());
}

document.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? null : actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});
