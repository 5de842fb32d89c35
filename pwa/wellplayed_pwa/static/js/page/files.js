// Files and paper.

import { onEffect, onSwap, onTap, report, send } from "../bridge.js";
import { IOS, STANDALONE } from "../platform.js";

const MINUTE = 60_000;

/** @type {Blob[]} The beginning of a long file. A browser keeps these on disk if it must. */
const earlier = [];

onEffect("download_part", ({ number, text }) => {
  earlier[number] = new Blob([text]);
});

/**
 * An installed iOS app has no downloads: a link saves nothing, or opens a viewer with no way back.
 * Its share sheet can save a file, but opens only within a tap, so the file waits here for one.
 * @type {{file: File, path: string | undefined} | undefined}
 */
let waiting;

/**
 * Whether the share sheet opened. Where there is one, it will for a moment after a tap.
 * @param {File} file
 */
async function offered(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

onEffect("download", async ({ filename, type, text, parts = 0, share }) => {
  const file = new File([...earlier.splice(0, parts), text], filename, { type });
  if (share && (await offered(file))) return;
  if (!(IOS && STANDALONE)) return download(file);
  waiting = { file, path: document.getElementById("app")?.dataset.path };
  report({ file: { name: filename, state: "ready" } });
});

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  // Safari reads the file only once its owner has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * MINUTE);
}

onTap("[data-save-file]", async () => {
  if (!waiting) return;
  const { file } = waiting;
  const state = await navigator.share({ files: [file] }).then(
    () => "taken",
    ({ name }) => (name === "AbortError" ? "ready" : "failed"),
  );
  if (file === waiting?.file) report({ file: { name: file.name, state } });
});

onSwap((app) => {
  if (!waiting || waiting.path === app.dataset.path) return;
  waiting = undefined;
  report({ file: null });
});

onTap("[data-print]", () => print());
// Without this, choosing a file again after mending it would change nothing.
onTap("[type=file]", (input) => Object.assign(input, { value: "" }));

onEffect("read_notices", async () => {
  send("POST", "/licences", { text: await (await fetch("notices.txt")).text() });
});
