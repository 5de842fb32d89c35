// Safari's audio session, which decides whether the player's own music keeps playing.

const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);

/** Our sounds mix with music. Capture is refused unless the session says that it records. */
export function shareAudio({ recording = audioSession?.type === "play-and-record" } = {}) {
  if (audioSession) audioSession.type = recording ? "play-and-record" : "ambient";
}
