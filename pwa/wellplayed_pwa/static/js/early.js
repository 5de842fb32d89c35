// The home screen shows before htmx has loaded. Remember a tap on it, for bridge.js to repeat.

document.addEventListener("click", ({ target }) => {
  const control = /** @type {Element} */ (target).closest("[hx-get], [hx-post]");
  if (!control || document.querySelector("[data-htmx-powered]")) return;
  document.querySelector("[data-tapped]")?.removeAttribute("data-tapped");
  control.setAttribute("data-tapped", "");
});
