// Gets the speech model onto the device, and off it again.

import { report } from "../bridge.js";
import { BASE } from "../host.js";
import { Watchdog } from "../watchdog.js";
import { CACHE, keptModel, RECORD } from "./kept.js";
import { Recogniser } from "./recogniser.js";
import { forgetUnpacked } from "./unpacked.js";

/** Seconds without a byte before a download counts as broken. */
const PATIENCE = 45;

let busy = false;

/**
 * Vosk reports no progress, so the page fetches the archive and the service worker hands it on.
 * An older model stays in use until this one is whole.
 * @param {import("./kept.js").Model} offer
 * @returns {Promise<boolean>} Whether the device now has it.
 */
export async function download(offer) {
  if (busy) return false;
  busy = true;
  report({ download: "fetching", downloaded: 0 });
  try {
    const words = await fetchWhole(offer.words);
    let archive = new Blob();
    for (const path of offer.parts ?? [offer.url]) {
      const part = await fetchWhole(path, (bytes) =>
        report({ downloaded: Math.floor((100 * (archive.size + bytes)) / offer.bytes) }),
      );
      archive = new Blob([archive, part]);
    }
    if (archive.size !== offer.bytes) throw new Error("The archive is not the one offered");
    report({ download: "unpacking" });
    const cache = await caches.open(CACHE);
    await cache.put(BASE + offer.words, new Response(words));
    await unpack(archive, BASE + offer.url, cache);
    await cache.put(BASE + RECORD, new Response(JSON.stringify(offer)));
    navigator.storage?.persist?.();
    await keepOnly(offer).catch(reportError);
    report({ download: null, kept_model: offer.url });
    return true;
  } catch (error) {
    await keepOnly(await keptModel()).catch(reportError);
    report({ download: String(error).includes("Quota") ? "full" : "failed" });
    return false;
  } finally {
    busy = false;
  }
}

/**
 * Have Vosk unpack the archive into its own database.
 * @param {Blob} archive
 * @param {string} url
 * @param {Cache} cache
 */
async function unpack(archive, url, cache) {
  await cache.put(url, new Response(archive));
  try {
    (await Recogniser.load(url)).close();
  } catch (error) {
    // Vosk gives no reason when its storage fails. Asking for as much room ourselves does.
    await cache.put(url, new Response(new Blob([archive, archive, archive])));
    throw error;
  } finally {
    await cache.delete(url);
  }
}

export async function remove() {
  await keepOnly(undefined);
  report({ kept_model: null });
}

/** @param {import("./kept.js").Model | undefined} model */
async function keepOnly(model) {
  if (model) {
    const cache = await caches.open(CACHE);
    const wanted = [BASE + RECORD, BASE + model.words];
    for (const { url } of await cache.keys()) if (!wanted.includes(url)) await cache.delete(url);
  } else await caches.delete(CACHE);
  await forgetUnpacked(`${BASE}voice/model`, model && BASE + model.url);
}

/**
 * @param {string} path
 * @param {(bytes: number) => void} [onProgress]
 */
async function fetchWhole(path, onProgress) {
  const stall = new AbortController();
  const watchdog = new Watchdog(() => stall.abort());
  watchdog.allow(PATIENCE);
  try {
    const response = await fetch(BASE + path, { signal: stall.signal, cache: "no-store" });
    if (!response.ok || !response.body) throw new Error(`${path} answered ${response.status}`);
    /** @type {BlobPart[]} */
    const chunks = [];
    let received = 0;
    const write = (/** @type {Uint8Array<ArrayBuffer>} */ chunk) => {
      chunks.push(chunk);
      received += chunk.length;
      watchdog.allow(PATIENCE);
      onProgress?.(received);
    };
    await response.body.pipeTo(new WritableStream({ write }));
    return new Blob(chunks);
  } finally {
    watchdog.rest();
  }
}
