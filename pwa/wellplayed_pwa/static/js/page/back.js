// The phone's back button does what the screen's own does. The address never changes, because
// iOS asks for the microphone again when it does.

import { onSwap } from "../bridge.js";

const backButton = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-back]"));

// One spare history entry catches the button; on the home screen there is none, so it leaves.
let leaving = false;
// After a reload there is no knowing what lies behind this entry, so it never counts as the spare.
history.replaceState(null, "");

onSwap(() => {
  const armed = Boolean(history.state?.inside);
  if (backButton() && !armed) {
    history.pushState({ inside: true }, "");
  } else if (!backButton() && armed && !leaving) {
    leaving = true;
    history.back();
  }
});

addEventListener("popstate", () => {
  if (!leaving) backButton()?.click();
  else if (backButton()) history.pushState({ inside: true }, "");
  leaving = false;
});
