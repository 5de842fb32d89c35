// Adding the app to the home screen, and asking the browser to keep its storage.

import { onEffect, report } from "./bridge.js";

/** @type {(Event & {prompt(): Promise<unknown>}) | undefined} The browser's offer to install. */
let offer;

function howToInstall() {
  const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);
  if (standalone || matchMedia("(display-mode: standalone)").matches) return "installed";
  if (offer) return "prompt";
  const touchMac = navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1;
  return touchMac || /iPhone|iPad|iPod/.test(navigator.userAgent) ? "ios" : "none";
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = /** @type {typeof offer} */ (event);
  report({ install: howToInstall() });
});
addEventListener("appinstalled", () => report({ install: "installed" }));

onEffect("install", () => {
  // An offer can be used once; the browser makes another if the player declines.
  const used = offer;
  offer = undefined;
  report({ install: howToInstall() });
  used?.prompt().catch(() => {});
});

/** @param {Promise<boolean> | undefined} answer */
async function reportPersistence(answer) {
  report({ persisted: (await answer?.catch(() => false)) ?? false });
}

onEffect("persist", () => reportPersistence(navigator.storage?.persist?.()));
reportPersistence(navigator.storage?.persisted?.());
report({ install: howToInstall() });
