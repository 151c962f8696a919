// boardgame.io with its in-memory store, and without undo, which is its cheapest setting.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { figures } = require("./figures.js");

const skirmish = {
  name: "skirmish",
  disableUndo: true,
  setup: () => ({ figures: Object.fromEntries(figures()) }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    move: ({ G }, figure, square) => {
      G.figures[figure].at = square;
    },
  },
};

// `run` takes no host, but hands its port on to `listen`, which takes both in one object.
Server({ games: [skirmish], origins: [] }).run({
  port: { host: "127.0.0.1", port: Number(process.argv[2]) },
});
