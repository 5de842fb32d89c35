// What cannot wait for the modules: the home screen shows before htmx has loaded.

// Remember a tap on it, for bridge.js to repeat.
document.addEventListener("click", ({ target }) => {
  const control = /** @type {Element} */ (target).closest("[hx-get], [hx-post]");
  if (!control || document.querySelector("[data-htmx-powered]")) return;
  document.querySelector("[data-tapped]")?.removeAttribute("data-tapped");
  control.setAttribute("data-tapped", "");
});

// Python knows the chosen theme, but the first paint cannot wait for it.
{
  let theme = "auto";
  try {
    theme = localStorage.getItem("wellplayed:theme") ?? theme;
  } catch {
    // Site data is blocked, so follow the system.
  }
  const dark =
    theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}
