// Each import adds one feature to the page, through bridge.js.

import "./offline.js";
import "./install.js";
import "./room.js";
import "./page/input.js";
import "./page/forms.js";
import "./page/back.js";
import "./page/timers.js";
import "./page/keys.js";
import "./page/display.js";
import "./page/fit.js";
import "./page/walk.js";
import "./page/share.js";
import "./page/files.js";
import "./page/scripts.js";
import "./page/tabs.js";
import "./voice/effects.js";
import "./voice/whole-screen.js";
