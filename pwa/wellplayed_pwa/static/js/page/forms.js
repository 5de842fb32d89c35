// What is typed outlasts a detour or a reload, and Enter does what its box suggests.

import { onEffect, onSwap, report } from "../bridge.js";
import { recall, remember } from "../place.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/** @type {Record<string, [string, string]>} By screen and box: what it held, and what was typed. */
let unsent = JSON.parse(recall("typed") ?? "{}");
let path = "";

/** @returns {Box[]} */
const boxes = () =>
  /** @type {Box[]} */ ([...document.querySelectorAll("#app [name]")]).filter(
    ({ type }) => type === "text" || type === "textarea",
  );
/** @param {Box} box */
const keyOf = (box) => `${path} ${box.id}`;

/** A spoken command sends no form, so Python is told what the forms hold with every request. */
function note() {
  const fields = [...document.forms].flatMap((form) => [...new FormData(form)]);
  const typed = Object.fromEntries(fields.filter(([, value]) => typeof value === "string"));
  report({ typed }, { refresh: false });
}

/** @param {Box[]} sent */
function forget(sent) {
  for (const box of sent) delete unsent[keyOf(box)];
  if (sent.length) remember("typed", JSON.stringify(unsent));
}

document.addEventListener("input", ({ target }) => {
  const box = boxes().find((each) => each === target);
  note();
  if (!box) return;
  unsent[keyOf(box)] = [box.defaultValue, box.value];
  remember("typed", JSON.stringify(unsent));
});

document.addEventListener("htmx:config:request", (event) => {
  const { method, body } = /** @type {CustomEvent} */ (event).detail.ctx.request;
  if (method === "POST") forget(boxes().filter(({ name }) => body.has(name)));
});

onSwap(({ dataset }) => {
  if (dataset.path !== path) {
    path = dataset.path ?? "";
    for (const box of boxes()) {
      const [held, typed] = unsent[keyOf(box)] ?? [];
      box.value = held === box.defaultValue ? typed : box.defaultValue;
    }
  }
  note();
});

onEffect("forget_typing", () => {
  unsent = {};
  remember("typed", "{}");
});

onEffect("reset_boxes", () => {
  forget(boxes());
  for (const box of boxes()) box.value = box.defaultValue;
  note();
});

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing || !(box instanceof HTMLInputElement)) return;
  const beside = /** @type {HTMLElement | null} */ (
    box.closest(".inline")?.querySelector("button")
  );
  if (box.enterKeyHint === "next") {
    const later = boxes().slice(boxes().indexOf(box) + 1);
    const main = /** @type {HTMLElement | null} */ (document.querySelector("[data-main]"));
    (later.find((each) => !each.closest(".inline")) ?? main)?.focus();
  } else if (beside) {
    beside.click();
  } else {
    return;
  }
  event.preventDefault();
});

// A suggested name is replaced by typing, not added to.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && "select" in target.dataset) target.select();
});
