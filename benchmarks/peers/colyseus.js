// Colyseus, sending a patch after each command as the other servers do.
const { Room, Server } = require("@colyseus/core");
const { schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { figures } = require("./figures.js");

const Figure = schema({
  kind: "string",
  board: "string",
  facing: "string",
  status: "string",
  at: "string",
  wounds: "uint8",
});
const State = schema({ figures: { map: Figure } });

class Skirmish extends Room {
  onCreate() {
    this.state = new State();
    for (const [name, figure] of figures()) {
      this.state.figures.set(name, new Figure().assign(figure));
    }
    this.patchRate = null;
    this.onMessage("move", (_, [figure, square]) => {
      this.state.figures.get(figure).at = square;
      this.broadcastPatch();
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("skirmish", Skirmish);
server.listen(Number(process.argv[2]), "127.0.0.1");
