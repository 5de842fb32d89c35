// Joins the microphone to the recogniser, and the recogniser to Python.

import { report, send } from "../bridge.js";
import { BASE } from "../host.js";
import { keptFile, keptModel } from "./kept.js";
import { Microphone } from "./microphone.js";
import { Pipeline } from "./pipeline.js";
import { onPush } from "./push-to-talk.js";
import { Recogniser } from "./recogniser.js";
import { hush } from "./speech.js";

/**
 * @typedef {object} Session From one tap on the microphone to the next.
 * @property {string} state What the microphone last said of itself.
 * @property {Microphone} [microphone]
 * @property {Recogniser} [recogniser]
 * @property {Pipeline} [pipeline]
 */

/** @type {Session | undefined} */
let session;

/**
 * Start listening, or change to another microphone.
 * @param {string} device
 */
export function start(device) {
  const current = session ?? { state: "" };
  if (!session) load(current);
  session = current;
  current.microphone?.close();
  current.microphone = new Microphone(
    device,
    (block) => current.pipeline?.hear(block),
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
  document.body.toggleAttribute("data-hearing", false);
  report({ mic: reason });
}

export function changeModel() {
  if (!session) return;
  session.recogniser?.close();
  session.pipeline = undefined;
  load(session);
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
    Object.assign(current, { recogniser, pipeline: new Pipeline(recogniser) });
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

/** A browser names them only once the microphone has been allowed. */
async function listMicrophones() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const inputs = devices.filter(({ kind, label }) => kind === "audioinput" && label);
  report({ microphones: Object.fromEntries(inputs.map((each) => [each.deviceId, each.label])) });
}

navigator.mediaDevices?.addEventListener("devicechange", listMicrophones);
onPush(() => {
  hush({ echo: false });
  send("POST", "/voice/hush");
});
