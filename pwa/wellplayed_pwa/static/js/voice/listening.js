// Joins the microphone to the recogniser, and the recogniser to Python.

import { report, send } from "../bridge.js";
import { BASE } from "../host.js";
import { Denoiser } from "./denoise.js";
import { keptFile, keptModel } from "./kept.js";
import { Microphone } from "./microphone.js";
import { isPushed, onPush } from "./push-to-talk.js";
import { Recogniser } from "./recogniser.js";
import { isSounding } from "./sounds.js";
import { hush, isSpeaking } from "./speech.js";

/**
 * @typedef {object} Session From one tap on the microphone to the next.
 * @property {string} state What the microphone last said of itself.
 * @property {Microphone} [microphone]
 * @property {Recogniser} [recogniser]
 */

/** @type {Session | undefined} */
let session;
let expected = { id: "", grammar: "", push: false };

/**
 * Start listening, or change to another microphone.
 * @param {string} device
 */
export function start(device) {
  const current = session ?? { state: "" };
  if (!session) load(current);
  session = current;
  const denoiser = new Denoiser();
  current.microphone?.close();
  current.microphone = new Microphone(
    device,
    (block) => {
      if (!isSpeaking() && !isSounding()) hear(denoiser.process(block));
    },
    (state) => {
      if (state !== current.state) enter(current, state);
    },
  );
  enter(current, "starting");
}

export function stop(reason = "off") {
  session?.microphone?.close();
  session?.recogniser?.close();
  session = undefined;
  report({ mic: reason });
}

/**
 * @param {string} id Goes back with each result, so that Python can tell a stale one.
 * @param {string} grammar
 * @param {boolean} push Whether to listen only while the button is held.
 */
export function expect(id, grammar, push) {
  expected = { id, grammar, push };
  session?.recogniser?.expect(grammar);
}

export async function sendWords() {
  const model = await keptModel();
  const words = model && (await (await keptFile(model.words))?.blob());
  await send("POST", "/voice/words", { words: new File([words ?? ""], "words") });
}

/** @param {Session} current */
async function load(current) {
  const fail = () => session === current && stop("broken");
  try {
    const model = await keptModel();
    if (!model) return fail();
    const recogniser = await Recogniser.load(BASE + model.url);
    if (session !== current) return recogniser.close();
    recogniser.onFailure = fail;
    recogniser.onResult = (result) =>
      send("POST", "/voice/heard", { id: expected.id, result: JSON.stringify(result) });
    if (expected.grammar) recogniser.expect(expected.grammar);
    current.recogniser = recogniser;
    enter(current, current.state);
  } catch {
    fail();
  }
}

/**
 * @param {Session} current
 * @param {string} state
 */
function enter(current, state) {
  current.state = state;
  if (!["starting", "on", "interrupted"].includes(state)) return stop(state);
  report({ mic: current.recogniser ? state : "starting" });
  if (state === "on") listMicrophones();
}

/** @param {{samples: Float32Array, level: number}} block */
function hear(block) {
  document.getElementById("level")?.setAttribute("value", block.level.toFixed());
  if (!expected.push || isPushed()) session?.recogniser?.feed(block);
}

/** A browser names them only once the microphone has been allowed. */
async function listMicrophones() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const inputs = devices.filter(({ kind, label }) => kind === "audioinput" && label);
  report({ microphones: Object.fromEntries(inputs.map((each) => [each.deviceId, each.label])) });
}

navigator.mediaDevices?.addEventListener("devicechange", listMicrophones);
onPush({
  down() {
    hush({ echo: false });
    send("POST", "/voice/hush");
  },
  up: () => session?.recogniser?.finish(),
});
