// Moves a row of a list by its handle: by dragging, or with the up and down keys. Python reorders.

import { send } from "../bridge.js";

/** @typedef {HTMLElement | null | undefined} Row */

/** @type {Row} */
let held;
/** @type {Row} */
let over;

/** @param {EventTarget | null} target */
const rowAt = (target) => /** @type {HTMLElement | null} */ (target)?.closest("[data-place]");
/** @param {Event} event */
const rowHeldIn = ({ target }) =>
  /** @type {Row} */ (rowAt(/** @type {Element} */ (target).closest("[data-reorder] .handle")));
/** @param {Element} row */
const depth = (row) => row.getAttribute("data-place")?.split("-").length;

/**
 * @param {HTMLElement} row
 * @param {HTMLElement} to
 */
function move(row, to) {
  const path = row.closest("[data-reorder]")?.getAttribute("data-reorder") ?? "";
  send("POST", path, { do: "move", at: row.dataset.place ?? "", to: to.dataset.place ?? "" });
}

/** @param {Row} row */
function hover(row) {
  over?.classList.remove("drop-here");
  over = row === held ? null : row;
  over?.classList.add("drop-here");
  over?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("pointerdown", (event) => {
  held = rowHeldIn(event);
});
document.addEventListener("pointermove", ({ clientX, clientY }) => {
  const row = held && /** @type {Row} */ (rowAt(document.elementFromPoint(clientX, clientY)));
  if (row) hover(row);
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (held && over && type === "pointerup") move(held, over);
    held = null;
    hover(null);
  });
}

document.addEventListener("keydown", (event) => {
  const [row, step] = [rowHeldIn(event), { ArrowUp: -1, ArrowDown: 1 }[event.key]];
  if (!row || !step) return;
  event.preventDefault();
  const rows = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("[data-place]:has(.handle)"),
  ]).filter((each) => depth(each) === depth(row));
  const to = rows[rows.indexOf(row) + step];
  if (!to) return;
  // A handle's id is its place, so the focus is now where the row will be.
  /** @type {HTMLElement} */ (to.querySelector(".handle")).focus();
  move(row, to);
});
