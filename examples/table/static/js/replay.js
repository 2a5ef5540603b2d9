// Shows the way from one screen to the next, an event at a time, with time to see each.

import { showLots } from "./dialogs.js";
import { notify } from "./dom.js";
import { draw } from "./felt.js";
import { speak } from "./seats.js";
import { pause } from "./settings.js";
import { clearCards } from "./sprites.js";

/**
 * Play out the events that `after` has and `before` had not. `say(text)` sets the prompt, `hold()`
 * waits until the player has looked, and `wanted()` says whether the game is still on the screen.
 */
export async function replay(before, after, { say, hold, wanted }) {
  const continues = before?.game === after.game && before.deal === after.deal;
  if (!continues) clearCards();
  if (!continues || !before.events.every((event, index) => event.text === after.events[index]?.text)) {
    draw({ ...after, dealing: !continues && after.fresh });
    if (after.fresh) {
      speak(after.events);
      await pause(700);
      await showNewLots(after, 0);
    }
    return;
  }
  const events = after.events.slice(before.events.length);
  const scene = structuredClone({ ...before, turn: null, picking: null, choices: [] });
  // A claim brings many tricks at once.
  const haste = events.filter(event => event.type === "trick-won").length > 1 ? 0.35 : 1;
  const show = async (extras, milliseconds) => {
    if (!wanted()) return;
    draw({ ...scene, ...extras });
    await pause(milliseconds * haste);
  };
  speak(events);
  say("");
  for (const event of events) {
    if (event.type === "moved" && event.kind === "card") {
      const [card] = event.cards;
      scene.hand = scene.hand.filter(each => each !== card);
      scene.seats[event.seat].open = scene.seats[event.seat].open.filter(each => each !== card);
      scene.trick.push({ seat: event.seat, card });
      scene.talon = [];
      for (const seat of scene.seats) seat.said = null;
      await show({ actor: event.seat }, 380);
    } else if (event.type === "trick-won") {
      if (wanted()) say(event.text);
      await show({ winner: event.winner, turn: event.winner }, 1100);
      scene.trick = [];
      scene.seats[event.winner].tricks += 1;
      await show({ receiver: event.winner }, 380);
    } else if (event.type === "talon-shown" && scene.talon.length && !after.over) {
      event.places.forEach((place, index) => (scene.talon[place] = { card: event.cards[index] }));
      scene.seats = after.seats.map(seat => ({ ...seat }));
      // Cards that the player takes, or chooses among, stay in sight anyway.
      const staying = after.mine || event.cards.every(card => after.hand.includes(card));
      await show({}, staying ? 1500 : 0);
      if (!staying && wanted()) await hold();
    } else if (event.type === "talon-shown" && !after.over) {
      notify(event.text); // A card of the talon goes with the trick.
    }
  }
  if (!wanted()) return;
  const actor = events.find(event => event.type === "moved")?.seat;
  draw({ ...after, actor, receiver: events.find(event => event.type === "drew")?.seat ?? actor });
  if (!after.over) await showNewLots(after, before.events.length);
}

/** Show the cards that others have just laid face up, such as a handful, until the player goes on. */
async function showNewLots(screen, since) {
  const lots = screen.lots.filter(lot => lot.news && lot.event >= since);
  if (lots.length) await showLots(lots);
}
