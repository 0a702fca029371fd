/** Lets a page's link be copied or shared. */

import { enableLinkSharing } from "../lib/share-link.js";

const panel = document.querySelector("[data-link-panel]");
if (panel instanceof HTMLElement) enableLinkSharing(panel);
