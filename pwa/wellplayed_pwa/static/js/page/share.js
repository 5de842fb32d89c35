// Sharing must start inside the tap itself, so it cannot wait for an answer from Python.

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-share]");
  if (!(button instanceof HTMLElement)) return;
  const { share: url = "", copied = "" } = button.dataset;
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    button.textContent = copied;
  } catch {
    // Cancelled or not allowed: leave the link selected, to copy by hand.
    /** @type {HTMLElement | null} */ (document.querySelector("input[readonly]"))?.focus();
  }
});
