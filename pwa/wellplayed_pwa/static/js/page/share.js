// Shares a link, or copies text.

import { onTap } from "../bridge.js";

onTap("[data-share], [data-copy]", async (button) => {
  const { share: url, text, copy, copied = "" } = button.dataset;
  try {
    if (url && navigator.share) return await navigator.share({ text, url });
    await navigator.clipboard.writeText(text ? `${text} ${url}` : (url ?? copy ?? ""));
    button.textContent = copied;
  } catch {
    // Cancelled or not allowed: leave the text selected, to copy by hand.
    const field = /** @type {HTMLInputElement | null} */ (document.querySelector("[readonly]"));
    field?.focus();
    field?.select();
  }
});
