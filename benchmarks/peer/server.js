// The peer at its best: no undo, no stale-state check, and one character in each view.
// It keeps its games in memory, or in the folder that FILES names.
// Usage: NODE_ENV=production [FILES=FOLDER] node server.js whole|delta PORT
const { ActivePlayers } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const brawl = {
  name: "brawl",
  disableUndo: true,
  deltaState: process.argv[2] === "delta", // each seat is sent a JSON patch, not its whole state
  setup: ({ ctx }) => ({
    characters: Object.fromEntries(
      ctx.playOrder.map((id) => [id, { name: `Fighter ${id}`, ov: 3, dv: 3, moves: 0 }]),
    ),
  }),
  playerView: ({ G, playerID }) => ({ you: G.characters[playerID] }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    strike: {
      ignoreStaleStateID: true,
      client: false,
      move: ({ G, playerID }, opponent) => {
        G.characters[playerID].moves += 1;
        G.characters[opponent].moves += 1;
      },
    },
  },
};

const db = process.env.FILES ? new FlatFile({ dir: process.env.FILES }) : undefined;
// By default its storage library holds each write for up to a second, and moves wait for that.
if (db) db.connect = () => db.games.init({ dir: db.dir, writeQueue: false });

// `port` goes to Node's `listen`, so this is how to keep to loopback.
Server({ games: [brawl], origins: [], db }).run({
  port: { host: "127.0.0.1", port: Number(process.argv[3]) },
});
