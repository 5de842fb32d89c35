// Which screen to open at launch: the one a link asks for, or the one that this tab last showed.

/** @param {string} name */
const keyOf = (name) => `wellplayed:${name}:${new URL(".", location.href).pathname}`;

const query = new URLSearchParams(location.search);
let requested = { open: query.get("open") ?? "", room: query.get("room") ?? "" };
/** @type {string | undefined} */
let shown;

/** @param {string} path */
export function rememberScreen(path) {
  if (path === shown) return;
  shown = path;
  remember("last", path);
  // A link is followed once. Until then it stays in the address, in case the first load breaks.
  requested = { open: "", room: "" };
  if (location.search) history.replaceState(history.state, "", location.pathname);
}

/** @param {boolean} resume False when the last screen may be what keeps stopping the app. */
export function whereToOpen(resume) {
  if (!resume) return { open: "", room: "", last: "/" };
  return { ...requested, last: shown ?? recall("last") ?? "" };
}

/**
 * For as long as this tab lasts, reloads included.
 * @type {(name: string, text: string) => void}
 */
export function remember(name, text) {
  try {
    sessionStorage.setItem(keyOf(name), text);
  } catch {
    // A browser that blocks site data throws at the mere mention of its storage.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}
