// The service worker: keeps one whole build on the device and answers from it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PAGE = `${scope}index.html`;
const OFFER = `${scope}site.json`;
const IN_A_BUILD = /^[0-9a-f]{12}\//;
const AT_ONCE = 4;

const fileAt = new Map(FILES.map((file) => [scope + file.path, file]));
const cacheName = (/** @type {string} */ build) => `wellplayed ${scope}${build}/`;
const ownCache = () => caches.open(cacheName(BUILD));

/** The builds on this device. Another copy of the app on the same origin has its own. */
async function cachedBuilds() {
  const names = await caches.keys();
  const builds = names.map((name) => name.split("/").at(-2) ?? "");
  return builds.filter((build, index) => names[index] === cacheName(build));
}

/**
 * @param {SiteFile} file
 * @param {ArrayBuffer} content
 */
async function isGenuine(file, content) {
  // Some hosts add lines of their own to a page, so it need only be of this build.
  if (scope + file.path === PAGE) return new TextDecoder().decode(content).includes(BUILD);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.hash;
}

/**
 * Put a file in this build's cache, from the nearest place that has it intact.
 * @param {SiteFile} file
 * @param {Response} [kept] A copy that the device already has.
 * @param {(bytes: number) => void} [onProgress]
 */
async function obtain(file, kept, onProgress) {
  const url = scope + file.path;
  const download = (/** @type {RequestCache} */ cache) => () =>
    fetch(url === PAGE ? scope : url, { cache });
  const sources = [() => kept, download("force-cache"), download("reload"), () => fromNewest(file)];
  for (const source of sources) {
    const response = await source();
    if (!response?.ok) continue;
    const content = await read(response, onProgress);
    if (!(await isGenuine(file, content))) continue;
    const genuine = new Response(content, { headers: { ...file.headers, ETag: file.hash } });
    return (await ownCache()).put(url, genuine);
  }
  throw new Error(`${file.path} is missing or damaged on the host`);
}

/**
 * A host keeps only its newest build, where a file that we put off fetching is often the same.
 * @param {SiteFile} file
 */
async function fromNewest(file) {
  const { build } = await (await fetch(OFFER, { cache: "no-cache" })).json();
  return build === BUILD ? undefined : fetch(scope + file.path.replace(IN_A_BUILD, `${build}/`));
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} [onProgress]
 */
async function read(response, onProgress) {
  const reader = response.body?.getReader();
  const chunks = [];
  let received = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    chunks.push(next.value);
    received += next.value.length;
    onProgress?.(received);
  }
  return new Blob(chunks).arrayBuffer();
}

/** What earlier builds, and earlier attempts at this one, have already fetched. */
async function keptFiles() {
  const opened = await Promise.all((await cachedBuilds()).map((b) => caches.open(cacheName(b))));
  const responses = (await Promise.all(opened.map((cache) => cache.matchAll()))).flat();
  const requests = (await Promise.all(opened.map((cache) => cache.keys()))).flat();
  const folderOf = (/** @type {string} */ path) =>
    path.replace(IN_A_BUILD, "").replace(/[^/]*$/, "");
  const folders = new Set(requests.map(({ url }) => folderOf(url.slice(scope.length))));
  return {
    byHash: new Map(responses.map((response) => [response.headers.get("ETag"), response])),
    // A feature that is in use must go on working offline, whatever files it has gained.
    usesFolderOf: (/** @type {SiteFile} */ file) => folders.has(folderOf(file.path)),
  };
}

/** Any failure fails the install, so a build is only ever in charge when it is whole. */
async function install() {
  const kept = await keptFiles();
  const queue = FILES.filter((file) => !file.optional || kept.usesFolderOf(file));
  const total = queue.reduce((sum, file) => sum + file.bytes, 0);
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  let received = 0;

  async function work() {
    for (let file = queue.shift(); file; file = queue.shift()) {
      let counted = 0;
      await obtain(file, kept.byHash.get(file.hash)?.clone(), (bytes) => {
        received += bytes - counted;
        counted = bytes;
        for (const page of pages) page.postMessage({ progress: received / total });
      });
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await fetchOffer();
}

async function fetchOffer() {
  const response = await fetch(OFFER, { cache: "no-cache" });
  const offer = await response.clone().json(); // Throws on a Wi-Fi sign-in page.
  if (!offer.build) throw new Error("site.json does not describe the app");
  await (await ownCache()).put(OFFER, response.clone());
  return response;
}

/** How many of the files that a start needs have gone. Any site on this origin can delete them. */
async function countMissing() {
  const kept = new Set((await (await ownCache()).keys()).map(({ url }) => url));
  return FILES.filter((file) => !file.optional && !kept.has(scope + file.path)).length;
}

/** @param {ExtendableMessageEvent} event */
async function answerMessage({ data, ports }) {
  if (data === "switch") return worker.skipWaiting();
  if (data === "repair") await install().catch(() => {}); // The count says whether it worked.
  ports[0].postMessage(await countMissing());
}

/** Delete the builds that no open tab is running. */
async function tidy() {
  const builds = await cachedBuilds();
  if (worker.registration.installing || worker.registration.waiting) return;
  const { held = [] } = await navigator.locks.query();
  for (const build of builds) {
    const running = held.some(({ name }) => name === `wellplayed:${build}`);
    if (build !== BUILD && !running) await caches.delete(cacheName(build));
  }
}

/** @param {SiteFile} file */
async function answerWith(file) {
  const find = () => caches.match(scope + file.path, { cacheName: cacheName(BUILD) });
  const found = await find();
  if (found) return found;
  try {
    await obtain(file);
  } catch {
    // With no room to keep it, the file can still be used while the host is in reach.
  }
  return (await find()) ?? fetch(scope + file.path);
}

/** @param {boolean} fresh */
async function answerWithOffer(fresh) {
  if (fresh) await tidy(); // Every page asks once it is up, when nothing waits for the answer.
  const fetched = fresh ? await fetchOffer().catch(() => undefined) : undefined;
  return fetched ?? (await (await ownCache()).match(OFFER)) ?? fetch(OFFER);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(answerMessage(event)));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [url, query] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !url.startsWith(scope)) return;
  const file = fileAt.get(url === scope ? PAGE : url);
  if (file) {
    event.respondWith(answerWith(file));
  } else if (url === OFFER) {
    event.respondWith(answerWithOffer(query === "fresh"));
  } else if (IN_A_BUILD.test(url.slice(scope.length)) || url.startsWith(`${scope}voice/`)) {
    // A file of the older build that another tab is still running, or the speech model for Vosk.
    event.respondWith(caches.match(url).then((found) => found ?? fetch(request)));
  }
});
