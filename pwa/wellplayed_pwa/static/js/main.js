// Each import adds one feature to the page, through bridge.js.

import "./offline.js";
import "./install.js";
