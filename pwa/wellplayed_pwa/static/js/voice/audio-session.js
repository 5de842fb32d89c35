// Safari's audio session, which decides whether the player's own music keeps playing.

const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);

/** An iPhone or iPad that records is in a call, which stops other apps' music whatever we ask. */
export const recordsAsACall = Boolean(audioSession && navigator.maxTouchPoints);

/**
 * Our sounds mix with music, unless the earbuds' buttons are wanted, which go to the one app that
 * is playing, or bells behind a locked screen, which only that app may ring.
 * Capture is refused unless the session says that it records.
 */
export function shareAudio({ recording = audioSession?.type === "play-and-record" } = {}) {
  const alone = document.querySelector("[data-earbuds], [data-locked-bells]");
  const playing = alone ? "playback" : "ambient";
  if (audioSession) audioSession.type = recording ? "play-and-record" : playing;
}
