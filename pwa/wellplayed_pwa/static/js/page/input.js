// A touch or a key counts for the scene that it was aimed at. Python drops what comes from an
// earlier one; this works out which that was, since a hand is slower than a screen.

import { app, onSwap, send } from "../bridge.js";

/** A press this soon after another, in the same place, was aimed at the same thing. */
const DOUBLE_MS = 350;
/** The same for drumming, which stays aimed at its pad for as long as it keeps up. */
const DRUM_MS = 600;
/** How long it takes a table of people to see that the pads have gone. */
const REACTION_MS = 800;
const NEAR_PIXELS = 40;

/**
 * @typedef {{at: number, key?: string, x?: number, y?: number}} Press
 * @typedef {{box: DOMRect, key?: string, command: string}} Pad
 */

/** @type {(Press & {aim: string, control: Element}) | null} */
let last = null;
/** @type {Press[]} */
let drumming = [];
/** @type {{scene: string, counted: boolean} | null} The touch that the next click will belong to. */
let touch = null;
/** The pads of the latest scene that had any. */
let table = { path: "", scene: "", goneAt: -Infinity, pads: /** @type {Pad[]} */ ([]) };

const scene = () => app().dataset.scene ?? "";
/** @param {Event} event @param {string} selector */
const within = (event, selector) => /** @type {Element} */ (event.target).closest(selector);
/** @param {Element} pad */
const commandOf = (pad) => pad.getAttribute("value") ?? "";

/** @param {Element} control */
const aimOf = (control) => [scene(), commandOf(control), control.getAttribute("hx-vals")].join();

/**
 * Whether a button is still where it was pressed, and means the same.
 * @param {NonNullable<typeof last>} press
 */
function stayed({ aim, control, key, x = 0, y = 0 }) {
  return aim === aimOf(control) && (key || control.contains(document.elementFromPoint(x, y)));
}

/** @param {Press} one @param {Press} other */
function alike({ key, x = 0, y = 0 }, other) {
  return key === other.key && Math.hypot(x - (other.x ?? 0), y - (other.y ?? 0)) < NEAR_PIXELS;
}

/**
 * Whether a press was aimed at the control that it has reached.
 * @param {Press} press
 * @param {Element | null} control
 */
export function counts(press, control) {
  drumming = drumming.filter(({ at }) => press.at - at < DRUM_MS);
  const first = last && press.at - last.at < DOUBLE_MS && alike(press, last) ? last : null;
  if (first && !stayed(first)) return false;
  if (control?.matches("[data-pad]")) {
    drumming.push(press);
    table.pads = table.pads.filter(({ command }) => command !== commandOf(control));
    return true;
  }
  const unawares = press.at - table.goneAt < REACTION_MS;
  if (unawares) pressPadThatWent(press);
  if (unawares || drumming.some((earlier) => alike(press, earlier))) {
    drumming.push(press);
    return false;
  }
  last = control && { ...press, aim: aimOf(control), control };
  return true;
}

/**
 * Two who call together are never quite together.
 * @param {Press} press
 */
function pressPadThatWent({ key, x = -1, y = -1 }) {
  const pad = table.pads.find(({ box, ...pad }) =>
    key ? pad.key === key : x >= box.left && x < box.right && y >= box.top && y < box.bottom,
  );
  table.pads = table.pads.filter((other) => other !== pad);
  if (pad) send("POST", table.path, { command: pad.command, scene: table.scene });
}

onSwap(({ dataset: { path = "" } }) => {
  if (scene() === table.scene && table.goneAt === -Infinity) return;
  const shown = /** @type {HTMLElement[]} */ ([...app().querySelectorAll("[data-pad]")]);
  if (shown.length) {
    const pads = shown.map((pad) => ({
      box: pad.getBoundingClientRect(),
      key: pad.dataset.key,
      command: commandOf(pad),
    }));
    table = { path, scene: scene(), goneAt: -Infinity, pads };
  } else if (path !== table.path) {
    table = { path: "", scene: "", goneAt: -Infinity, pads: [] };
  } else if (table.goneAt === -Infinity) {
    table.goneAt = performance.now();
    // The buttons show that they are not ready.
    document.body.toggleAttribute("data-settling", true);
    setTimeout(() => document.body.toggleAttribute("data-settling", false), REACTION_MS);
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key?.toLowerCase() !== last?.key) last = null;
});

// Pads answer the moment they are touched, several at once.
document.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  const control = within(event, "button");
  const counted = counts({ at: event.timeStamp, x: event.clientX, y: event.clientY }, control);
  const onPad = control?.matches("[data-pad]");
  if (counted && onPad) control?.dispatchEvent(new Event("press"));
  touch = { scene: scene(), counted: counted && !onPad };
});

document.addEventListener(
  "click",
  (event) => {
    // A click from a key or a screen reader has no touch before it.
    const tap = event.detail === 0 ? null : touch;
    touch = null;
    if (!tap) return within(event, "[data-pad]")?.dispatchEvent(new Event("press"));
    // Only a move changes its meaning when the game goes on under a finger.
    const stale = tap.scene !== scene() && within(event, "[name=command]");
    if (!within(event, "button") || (tap.counted && !stale)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
