/**
 * All that a game's renderer may import, as `../../toolkit.js`. It is public, with the types in
 * renderers/interface.js; every other module is private. See docs/browser-renderers.md.
 */

export { Camera } from "./renderers/camera.js";
export { commandPanel } from "./renderers/command_panel.js";
export { confirmed, openDialog, openMenu } from "./ui/dialogs.js";
export { button, fill, html, svg } from "./ui/dom.js";
export { shortcutOf } from "./ui/keyboard.js";
export { announce, toast } from "./ui/notices.js";
export { steady } from "./ui/taps.js";
