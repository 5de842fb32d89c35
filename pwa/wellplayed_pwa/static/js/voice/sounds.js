// Short sounds and vibration. They are made here, so there is nothing to download.

import { shareAudio } from "./audio-session.js";

/**
 * Notes are [hertz, seconds]. A rustle is made of noise pitched above speech, so as not to drown a call.
 * @type {Record<string, {notes: number[][], volume: number, buzz: number[], rustle?: boolean}>}
 */
// biome-ignore format: a table
const SOUNDS = {
  roll: { notes: [[5200, 0.03], [4400, 0.045], [5600, 0.03], [4600, 0.06], [5000, 0.04]], volume: 0.5, buzz: [8], rustle: true },
  flip: { notes: [[4200, 0.09], [7000, 0.05]], volume: 0.3, buzz: [], rustle: true },
  step: { notes: [[4000, 0.035]], volume: 0.4, buzz: [], rustle: true },
  hit: { notes: [[784, 0.07], [1175, 0.13]], volume: 0.25, buzz: [60, 40, 60] },
  heard: { notes: [[1319, 0.06]], volume: 0.15, buzz: [25] },
  ask: { notes: [[988, 0.05], [1319, 0.07]], volume: 0.15, buzz: [] },
  pip: { notes: [[880, 0.15]], volume: 0.5, buzz: [80] },
  bell: { notes: [[1760, 0.18], [1760, 0.9]], volume: 0.6, buzz: [500] },
  rest: { notes: [[1175, 0.2], [880, 0.2], [587, 0.7]], volume: 0.6, buzz: [150, 100, 150] },
  halfway: { notes: [[1047, 0.12], [1047, 0.12]], volume: 0.4, buzz: [60] },
  sides: { notes: [[698, 0.14], [1397, 0.14], [698, 0.14], [1397, 0.3]], volume: 0.55, buzz: [80, 60, 80, 60, 80] },
  won: { notes: [[523, 0.1], [659, 0.1], [784, 0.1], [1047, 0.3]], volume: 0.25, buzz: [200] },
  lost: { notes: [[659, 0.16], [523, 0.16], [587, 0.16], [523, 0.4]], volume: 0.18, buzz: [60] },
};
/** A running context costs battery even in silence. */
const REST_MS = 3000;

/** @type {AudioContext | undefined} */
let context;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let rest;
/** @type {AudioBuffer | undefined} */
let hiss;
/** @type {OscillatorNode | undefined} */
let hum;
let clockAtRest = -1;

/**
 * @param {string} name
 * @param {boolean} vibrate
 */
export function play(name, vibrate) {
  const { notes, volume, buzz, rustle } = SOUNDS[name];
  // Before the first tap a browser refuses both.
  if (!navigator.userActivation?.hasBeenActive) return;
  if (vibrate) navigator.vibrate?.(buzz);
  const audio = wake();
  // One chain for all the notes: four people drumming ask for sixteen sounds a second.
  const tone = rustle ? noise(audio) : new OscillatorNode(audio, { frequency: notes[0][0] });
  const pitch = new BiquadFilterNode(audio, { type: "bandpass", Q: 3 });
  const fade = new GainNode(audio);
  tone.connect(pitch).connect(fade).connect(audio.destination);
  let at = audio.currentTime;
  tone.start(at);
  for (const [frequency, seconds] of notes) {
    for (const node of [tone, pitch])
      if ("frequency" in node) node.frequency.setValueAtTime(frequency, at);
    fade.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(volume / 30, at + seconds);
    at += seconds;
  }
  tone.stop(at);
  tone.onended = () => fade.disconnect();
}

/** Whether sounds can be heard even behind a locked screen. */
export const isKeptPlaying = () => Boolean(hum) && context?.state === "running";

/**
 * A browser stops a hidden page unless it is playing. Chromium counts anything over -72 dBFS as
 * playing, so this is just above that, and too low in pitch to hear.
 * @param {boolean} wanted
 */
export function keepPlaying(wanted) {
  if (wanted === Boolean(hum) || !navigator.userActivation?.hasBeenActive) return;
  const audio = wake();
  hum?.stop();
  hum = wanted ? new OscillatorNode(audio, { frequency: 20 }) : undefined;
  hum?.connect(new GainNode(audio, { gain: 0.001 })).connect(audio.destination);
  hum?.start();
}

/** @param {AudioContext} audio */
function noise(audio) {
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    const samples = hiss.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }
  return new AudioBufferSourceNode(audio, { buffer: hiss, loop: true });
}

function wake() {
  shareAudio();
  context ??= new AudioContext();
  context.onstatechange = () => document.dispatchEvent(new Event("audiostatechange"));
  if (context.state !== "running") context.resume().catch(() => {});
  clearTimeout(rest);
  rest = setTimeout(sleep, REST_MS);
  return context;
}

/** A context whose clock never moved is stuck, and the next sound gets a new one. */
function sleep() {
  if (hum) return;
  const stuck = context?.currentTime === clockAtRest || context?.currentTime === 0;
  clockAtRest = context?.currentTime ?? -1;
  (stuck ? context?.close() : context?.suspend())?.catch(() => {});
  if (stuck) context = undefined;
}

// iOS lets a context start only within a tap.
document.addEventListener("click", ({ target, isTrusted }) => {
  const wanted = /** @type {Element} */ (target).closest("[data-sounds]");
  if (isTrusted && wanted && !context?.currentTime) wake();
});
