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
    remember("effects", effects.checked);
    chime();
  };
  const sound = html("input", { type: "checkbox", checked: recall("sound", true), onchange });
  const effects = html("input", {
    type: "checkbox",
    checked: recall("effects", sound.checked),
    onchange: (event) => remember("effects", event.currentTarget.checked),
  });
  openDialog("Sound and speed", [
    labelled("Chime when it is my turn", sound, "flag"),
    labelled("The game's sound effects", effects, "flag"),
    labelled("How fast moves play out", speedPicker()),
  ]);
}
