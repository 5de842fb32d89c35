// The theme and text size, which belong to the whole page, and keeping the screen awake.

import { app, onSwap } from "../bridge.js";

const root = document.documentElement;
const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

function dress() {
  const { theme = "auto", big } = app().dataset;
  const shade = theme === "auto" ? (dark.matches ? "dark" : "light") : theme;
  if (root.dataset.theme !== shade) root.dataset.theme = shade;
  root.toggleAttribute("data-big", big !== undefined);
  const look = `${theme} ${shade} ${app().classList.contains("felt")}`;
  if (look === root.dataset.look) return;
  root.dataset.look = look;
  const backdrop = getComputedStyle(app()).getPropertyValue("--backdrop");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", backdrop);
  try {
    localStorage.setItem("wellplayed:theme", theme);
  } catch {
    // It only spares the next launch a flash of the wrong theme.
  }
}

/** A hidden page loses its lock, and iOS may refuse another until the next tap. */
function stayAwake() {
  const wanted = "awake" in app().dataset && !document.hidden;
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (!lock && "wakeLock" in navigator) {
    const asked = navigator.wakeLock.request("screen").catch(() => null);
    lock = asked;
    const forget = () => {
      if (lock === asked) lock = null;
    };
    asked.then((held) => (held ? held.addEventListener("release", forget) : forget()));
  }
}

onSwap(dress);
onSwap(stayAwake);
dark.addEventListener("change", dress);
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("pointerup", stayAwake);
