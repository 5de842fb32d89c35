// Reads a code from the camera or the clipboard. WebKit lends each only within a tap.

import { onSwap, onTap, report, send } from "../bridge.js";

// Never the browser's own BarcodeDetector, which some Android browsers have but cannot run.
const DECODER = new URL("../../vendor/qr/decode.js", import.meta.url).href;
const FRAME_MS = 120;
/** A challenge's code is too fine for the usual 640 by 480. */
const CAMERA = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
/** @type {Record<string, string>} */
const FAILURES = { NotAllowedError: "refused", NotFoundError: "missing" };

/** @type {AbortController | undefined} */
let scanning;

/** @param {AbortSignal} stopped */
async function scan(stopped) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
  const [track] = stream.getTracks();
  if (stopped.aborted) return track.stop();
  stopped.addEventListener("abort", () => track.stop());
  track.onended = () => stop("busy");
  const video = /** @type {HTMLVideoElement} */ (document.getElementById("viewfinder"));
  video.srcObject = stream;
  report({ camera: "on" });
  const [{ BarcodeDetector }] = await Promise.all([import(DECODER), video.play()]);
  const detector = new BarcodeDetector({ formats: ["qr_code"] });
  let last = "";
  while (!stopped.aborted) {
    const [found] = await detector.detect(video);
    if (found && found.rawValue !== last) {
      last = found.rawValue;
      await send("POST", "/code", { code: last });
    }
    await new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  }
}

function stop(state = "off") {
  scanning?.abort();
  scanning = undefined;
  report({ camera: state });
}

onTap("[data-scan]", () => {
  if (scanning) return stop();
  scanning = new AbortController();
  const { signal } = scanning;
  scan(signal).catch(({ name }) => signal.aborted || stop(FAILURES[name] ?? "busy"));
});

onTap("[data-paste]", async () => {
  const code = await navigator.clipboard.readText().catch(() => "");
  if (code) send("POST", "/code", { code });
  else document.getElementById("any-code")?.focus(); // Where the phone's own Paste still works.
});

document.addEventListener("visibilitychange", () => document.hidden && stop());
onSwap((app) => app.querySelector("#viewfinder") || stop());
