// While somebody is answering, the narrator and the game's timers let them finish.

/** Longer than this is talk, or a room that never falls quiet. */
const PATIENCE_MS = 2500;

let quiet = Promise.resolve();

export const silence = () => quiet;

/** Gives what to call once the answer has been dealt with. */
export function breakSilence() {
  let giveItUp = () => {};
  quiet = new Promise((resolve) => {
    giveItUp = resolve;
    setTimeout(resolve, PATIENCE_MS);
  });
  return giveItUp;
}
