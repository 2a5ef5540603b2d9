// A bot for any game. Measure it with: tarot duel "exec:node protocol_bot.js" random
const lines = require("readline").createInterface({ input: process.stdin });

lines.on("line", (line) => {
  const { id, seed, legal_moves: moves } = JSON.parse(line);
  const move = moves.includes("pass") ? "pass" : moves[seed % moves.length];
  console.log(JSON.stringify({ id, move }));
});
