// Big text gives way, no further than the usual size, where a turn would not show whole. It stays
// at that size for the game, so that the buttons do not jump from one screen to the next.

import { onSwap } from "../bridge.js";

const SHARES = [1, 0.75, 0.5, 0.25, 0];
const root = document.documentElement;
let fitted = { path: "", scene: "", share: 1 };

/**
 * @param {number} share Of the size that Big text adds.
 * @param {string} selector
 */
function fitsAt(share, selector) {
  root.style.setProperty("--fit", `${share}`);
  const boxes = [...document.querySelectorAll(selector)];
  return boxes.every((box) => box.scrollHeight <= box.clientHeight + 1);
}

/** What fits at no size has to scroll anyway, and may as well be large. */
export function fit(most = 1) {
  /** @param {string} selector */
  const largest = (selector) => SHARES.find((share) => share <= most && fitsAt(share, selector));
  fitted.share = largest("[data-fit], [data-try-to-fit]") ?? largest("[data-fit]") ?? most;
  root.style.setProperty("--fit", `${fitted.share}`);
}

onSwap(({ dataset: { big, path = "", scene = "" } }) => {
  if (big === undefined || scene === fitted.scene) return;
  fitted = { path, scene, share: path === fitted.path ? fitted.share : 1 };
  fit(fitted.share);
});

addEventListener("resize", () => "big" in root.dataset && fit());
