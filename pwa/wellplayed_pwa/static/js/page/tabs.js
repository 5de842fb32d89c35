// Has the app's other tabs look at storage, so that what was deleted leaves their screens too.

import { onEffect, send } from "../bridge.js";

const tabs = new BroadcastChannel("wellplayed");
tabs.onmessage = () => send("POST", "/storage/retry");
onEffect("wake_other_tabs", () => tabs.postMessage(""));
