/** Sound and speed. */

import { recall, remember } from "../storage.js";
import { openDialog } from "../ui/dialogs.js";
import { html } from "../ui/dom.js";
import { labelled } from "../ui/form.js";
import { chime } from "./chime.js";
import { SPEEDS } from "./playback/playback.js";

export function speedPicker() {
  const speeds = Object.keys(SPEEDS).map((name) =>
    html("option", { selected: name === recall("speed", "Normal") }, name),
  );
  return html(
    "select",
    { "aria-label": "Speed", onchange: (event) => remember("speed", event.currentTarget.value) },
    speeds,
  );
}

export function openPreferences() {
  const onchange = () => {
    remember("sound", sound.checked);
    chime();
  };
  const sound = html("input", { type: "checkbox", checked: recall("sound", true), onchange });
  openDialog("Sound and speed", [
    labelled("Chime when it is my turn", sound, "flag"),
    labelled("How fast moves play out", speedPicker()),
  ]);
}
