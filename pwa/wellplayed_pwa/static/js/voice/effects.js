// What Python asks of the microphone and the loudspeaker. Listening loads only when it is wanted.

import { onEffect, report, send } from "../bridge.js";
import { keptModel } from "./kept.js";
import { silence } from "./silence.js";
import { play } from "./sounds.js";
import { hush, speak } from "./speech.js";
import "./read-focus.js";

const listening = () => import("./listening.js");
const model = () => import("./model.js");

/** The line that Python last asked for, unless it has been hushed since. */
let wanted = "";

onEffect("speak", async ({ id, text, manner }) => {
  wanted = id;
  await silence();
  if (wanted !== id) return;
  const outcome = await speak(text, manner);
  if (outcome !== "cut") send("POST", "/voice/spoken", { id, outcome });
});
onEffect("hush", () => {
  wanted = "";
  hush();
});
onEffect("sound", ({ sound, vibrate }) => play(sound, vibrate));

onEffect("listen", async ({ microphone }) => (await listening()).start(microphone));
onEffect("stop_listening", async () => (await listening()).stop());
onEffect("send_words", async () => (await listening()).sendWords());

onEffect("download_model", async ({ offer }) => {
  if (await (await model()).download(offer)) (await listening()).changeModel();
});
onEffect("remove_model", async () => {
  (await listening()).stop();
  await (await model()).remove();
});

keptModel().then((kept) => kept && report({ kept_model: kept.url }));
