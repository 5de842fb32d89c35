// Pads answer the moment they are touched, several at once. Everything else ignores a double tap.

const REPEAT_MS = 350;
const REPEAT_PIXELS = 40;

/** @typedef {{x: number, y: number, at: number, onPad: boolean, repeat: boolean, scene: string}} Tap */
/** @type {Tap[]} */
let recent = [];
/** @type {Tap | null} The touch that the next click will belong to. */
let pending = null;

const scene = () => document.getElementById("app")?.dataset.scene ?? "";
/** @param {Event} event @param {string} selector */
const within = (event, selector) => /** @type {Element} */ (event.target).closest(selector);
/** @param {Element} pad */
const press = (pad) => pad.dispatchEvent(new Event("press"));

document.addEventListener("pointerdown", (event) => {
  const { clientX: x, clientY: y, timeStamp: at } = event;
  const pad = event.button === 0 ? within(event, "[data-pad]") : null;
  recent = recent.filter((tap) => at - tap.at < REPEAT_MS);
  // Drumming on a pad is no double tap, but drumming on when the pad has gone is.
  const repeat = recent.some(
    (tap) => Math.hypot(tap.x - x, tap.y - y) < REPEAT_PIXELS && !(pad && tap.onPad),
  );
  pending = { x, y, at, onPad: pad !== null, repeat, scene: scene() };
  recent.push(pending);
  if (pad && !repeat) press(pad);
});

document.addEventListener(
  "click",
  (event) => {
    // A click from a key or a screen reader has no touch before it.
    const tap = event.detail === 0 ? null : pending;
    pending = null;
    const pad = within(event, "[data-pad]");
    const movedUnderFinger = tap && tap.scene !== scene() && within(event, "[name=command]");
    if (tap?.onPad || movedUnderFinger || (tap?.repeat && within(event, "button"))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (pad) {
      press(pad);
    }
  },
  { capture: true },
);

// A suggested name is replaced by typing, not added to.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && "select" in target.dataset) target.select();
});
