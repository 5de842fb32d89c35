// Joins htmx to Python: every request that htmx makes is answered by the worker, never the network.

import htmx from "../htmx/htmx.js";
import { BASE, BUILD, described } from "./host.js";
import { rememberScreen, whereToOpen } from "./place.js";
import { Python } from "./python.js";

/** @typedef {import("./python.js").Effect} Effect */

// Chromium 156 can crash the tab when a morph carries an element across with `moveBefore`. Without
// it, htmx falls back on `insertBefore`, as it does in Safari.
Reflect.deleteProperty(Element.prototype, "moveBefore");

/** @type {Record<string, unknown>} */
const facts = { url: BASE, secure: isSecureContext, build: BUILD };
/** Effects, by name, and swaps. One listener's failure does not stop the others. */
const [effectEvents, swapEvents] = [new EventTarget(), new EventTarget()];
let refreshDue = false;

export const app = () => /** @type {HTMLElement} */ (document.getElementById("app"));
const python = new Python({
  prepared: described.then(report),
  facts: () => ({ ...facts, ...calendar() }),
  carryOut,
  onBootCache: (preparing) => report({ preparing }),
  launch: (resume) => send("GET", "/launch", whereToOpen(resume)),
});

/**
 * Make a request as a tap would. Requests are answered and shown in the order they were made.
 * @param {string} method
 * @param {string} path
 * @param {Record<string, string | File>} [values]
 * @returns {Promise<void>} Settles once the answer is on the screen and its effects have begun.
 */
export function send(method, path, values = {}) {
  return htmx.ajax(method, path, { values });
}

/** @param {object} message For the audio pipeline. */
export const step = (message) => python.step(message);

/**
 * Add to the facts that Python gets with every request, and redraw the screen if they changed.
 * @param {Record<string, unknown>} news
 */
export function report(news, { refresh = true } = {}) {
  const before = JSON.stringify(facts);
  Object.assign(facts, news);
  // Until Python is running there is nothing to redraw: the launch will carry the facts.
  if (!refresh || refreshDue || !python.running || JSON.stringify(facts) === before) return;
  refreshDue = true;
  queueMicrotask(() => {
    refreshDue = false;
    send("POST", "/refresh");
  });
}

/**
 * Carry out the effects of this name, each after the screen that came with it is shown.
 * @param {string} name
 * @param {(effect: Effect) => unknown} handler
 */
export function onEffect(name, handler) {
  effectEvents.addEventListener(name, (event) =>
    handler(/** @type {CustomEvent} */ (event).detail),
  );
}

/**
 * Be told whenever Python has redrawn the screen.
 * @param {(app: HTMLElement) => unknown} handler
 */
export function onSwap(handler) {
  swapEvents.addEventListener("swap", () => handler(app()));
}

/**
 * Act within a tap on such a control. A browser shares, prints or opens a camera at no other time.
 * @type {(selector: string, handler: (control: HTMLElement) => unknown) => void}
 */
export function onTap(selector, handler) {
  document.addEventListener("click", ({ target }) => {
    const control = /** @type {Element} */ (target).closest(selector);
    if (control instanceof HTMLElement) handler(control);
  });
}

function calendar() {
  const now = new Date();
  const utc_offset = 0 - now.getTimezoneOffset();
  const today = new Date(now.getTime() + utc_offset * 60_000).toISOString().slice(0, 10);
  return { today, utc_offset };
}

/** @param {Effect} effect */
function carryOut(effect) {
  effectEvents.dispatchEvent(new CustomEvent(effect.name, { detail: effect }));
}

/** @param {Event} event */
const contextOf = (event) => /** @type {CustomEvent} */ (event).detail.ctx;

document.addEventListener("htmx:config:request", (event) => {
  const ctx = contextOf(event);
  const { method, action, body } = ctx.request;
  const [, path, query] = action.match(/^([^?]*)(.*)$/s);
  const fields = [...new URLSearchParams(query), ...body];
  const scene = body.get("scene") ?? app().dataset.scene ?? "";
  // The abort signal is ignored on purpose. With `hx-sync="replace"` on the body, htmx then
  // neither queues nor drops a request, and the worker alone keeps them in order.
  ctx.fetch = async () => {
    const { html, tick, effects } = await python.ask({ method, path, fields, scene });
    Object.assign(ctx, { effects, tick, redrawn: html !== null });
    // Not a real Response, whose text() takes a task of its own and lets answers overtake.
    return { status: html === null ? 204 : 200, headers: new Headers(), text: () => html ?? "" };
  };
});

document.addEventListener("htmx:finally:request", (event) => {
  const { effects = [], tick, redrawn } = contextOf(event);
  if (redrawn) {
    if (typeof tick !== "number") delete app().dataset.tick;
    else app().dataset.tick = String(tick);
    rememberScreen(app().dataset.path ?? "");
    swapEvents.dispatchEvent(new Event("swap"));
  }
  effects.forEach(carryOut);
});

// Wait for the other modules, so that they see the early tap as they would any other.
queueMicrotask(() => {
  const tapped = /** @type {HTMLElement | null} */ (document.querySelector("[data-tapped]"));
  htmx.process(document.body);
  tapped?.click();
});
