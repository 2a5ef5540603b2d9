// The address chooses the screen: "#GAME/DEAL" is a deal, "#GAME" its latest, and nothing the lobby.

import { enter, leave } from "./game.js";
import { showLobby } from "./lobby.js";

function route() {
  const [game, deal] = location.hash.slice(1).split("/").map(encodeURIComponent);
  if (game) return enter(game, deal);
  leave();
  return showLobby();
}

addEventListener("hashchange", route);
route();
