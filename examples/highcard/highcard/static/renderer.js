import { commandPanel, fill, html } from "../../toolkit.js";

export const styles = ["board.css"];

export function createRenderer(table) {
  const board = html("div", { class: "highcard-board" });
  const commands = commandPanel(table);
  const card = (face) => html("span", { class: "highcard-card" }, face);

  function seat({ game, table: { role_info } }, role) {
    const hand = game.hands[role] ?? Array(game.held[role]).fill("?");
    const { label } = role_info[role];
    const heading = html("h2", {}, `${label}, tricks: ${game.tricks[role]}`);
    return html("section", { "aria-label": `${label}'s hand` }, heading, hand.map(card));
  }

  return {
    element: html("div", { class: "highcard" }, board, commands.element),
    show(scene) {
      const { view } = scene;
      commands.show(scene);
      if (!view.game) return fill(board, "The cards are dealt at the start.");
      const toBeat = view.game.to_beat;
      fill(
        board,
        toBeat && html("section", {}, html("h2", {}, "To beat"), card(toBeat)),
        view.game.seats.map((role) => seat(view, role)),
      );
    },
  };
}
