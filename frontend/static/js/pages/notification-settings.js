/** Starts the page of notification settings. */

import { chooseOwnTimeZone } from "../lib/own-time-zone.js";

chooseOwnTimeZone();
