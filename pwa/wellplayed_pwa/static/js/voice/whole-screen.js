// The whole screen as one button, and the earbuds' buttons as the same one.

import { onSwap, send } from "../bridge.js";
import { shareAudio } from "./audio-session.js";

const SWIPE_PIXELS = 60;
/** An elbow lands as several touches, and none of them makes a click. */
const BOUNCE_MS = 350;
const CLAIM_MS = 700;

/** @type {PointerEvent | undefined} */
let down;
let lastLift = -BOUNCE_MS;
/** @type {HTMLAudioElement | undefined} */
let silence;

const tap = () => send("POST", "/whole-screen/tap");
const swipe = (back = false) => send("POST", "/whole-screen/swipe", back ? { back: "1" } : {});
/** @param {Event} event */
const onButton = ({ target }) => target instanceof Element && target.closest("#whole-screen");

document.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) down = onButton(event) && event.button === 0 ? event : undefined;
});
document.addEventListener("pointerup", ({ pointerId, clientX, clientY, timeStamp }) => {
  if (down?.pointerId !== pointerId) return;
  const [right, lower] = [clientX - down.clientX, clientY - down.clientY];
  if (Math.hypot(right, lower) > SWIPE_PIXELS) swipe(right + lower > 0);
  else if (timeStamp - lastLift > BOUNCE_MS) tap();
  down = undefined;
  lastLift = timeStamp;
});
// A click from a key or a screen reader has no touch before it.
document.addEventListener("click", (event) => event.detail === 0 && onButton(event) && tap());

// Chromium sends "pause" when earbuds disconnect, as well as for a press during playback. So the page
// stays paused, where a press is "play", and "pause" is left to the browser.
/** @type {[MediaSessionAction, () => unknown][]} */
const EARBUD_BUTTONS = [
  ["play", () => claimEarbuds().then(tap)],
  ["nexttrack", () => swipe()],
  ["previoustrack", () => swipe(true)],
];

/** Earbuds talk only to whatever played last, so the page plays a moment of silence. */
async function claimEarbuds() {
  silence ??= Object.assign(new Audio(URL.createObjectURL(silentWave())), { loop: true });
  // Before the first tap a browser may refuse, and the next screen tries again.
  await silence.play().catch(() => {});
  setTimeout(() => silence?.pause(), CLAIM_MS);
}

onSwap((app) => {
  const wanted = Boolean(navigator.mediaSession && app.querySelector("[data-earbuds]"));
  if (wanted === Boolean(silence?.played.length || silence?.paused === false)) return;
  for (const [action, press] of EARBUD_BUTTONS) {
    navigator.mediaSession.setActionHandler(action, wanted ? press : null);
  }
  shareAudio();
  if (wanted) return claimEarbuds();
  silence?.removeAttribute("src");
  silence?.load(); // Which gives the buttons back.
  silence = undefined;
});

/** Ten seconds of 16-bit mono at 8 kHz. Chromium gives no controls to a clip of under five. */
function silentWave() {
  const bytes = 160_000;
  const format = Uint32Array.of(16, 0x1_0001, 8000, 16_000, 0x10_0002);
  const head = ["RIFF", Uint32Array.of(36 + bytes), "WAVEfmt ", format];
  return new Blob([...head, "data", Uint32Array.of(bytes), new Uint8Array(bytes)], {
    type: "audio/wav",
  });
}
