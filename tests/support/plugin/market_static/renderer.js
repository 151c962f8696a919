import { button, commandPanel, fill, html } from "../../toolkit.js";

export const cover = "cover.svg";
export const styles = ["market.css"];

export function createRenderer(table) {
  const pot = html("p", { class: "pot" });
  const commands = commandPanel(table);
  return {
    element: html("div", { class: "market" }, pot, commands.element),
    show(scene) {
      fill(pot, `Pot: ${scene.view.game?.pot ?? 0}`);
      commands.show(scene);
    },
    rolePicker: ({ values, save }) =>
      ["Bold", "Wary"].map((motto) =>
        button(motto, () => save({ motto }), { "aria-pressed": values.motto === motto }),
      ),
  };
}
