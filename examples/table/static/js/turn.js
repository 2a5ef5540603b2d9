// The player's turn: the prompt, the buttons, and what a tap on a card does.

import { $, _, fill, make, notify, typeset, write } from "./dom.js";
import { drawCards, marks } from "./felt.js";
import { gesture, ignorePresses, tooSoon } from "./gestures.js";
import { keepFocus } from "./keyboard.js";
import { face, nameOf } from "./pack.js";
import { speak } from "./seats.js";
import { confirming } from "./settings.js";

let turn = null; // While it is the player's turn: its screen, and `send` and `pick` from game.js.
let picks = Promise.resolve();

export function button(text, action, attributes = {}) {
  const { quiet, ...rest } = attributes;
  return make(`button.${quiet ? "" : "primary"}`, { ...rest, onclick: gesture(action) }, text);
}

/** Show a prompt, with any buttons beside it. */
export function say(text, buttons = []) {
  const awaited = turn || buttons.length; // A screen reader is not told of each wait for a bot.
  if (awaited && $("prompt").textContent !== typeset(text)) speak([{ text }]);
  write($("prompt"), typeset(text));
  fill($("actions"), buttons);
  fitButtons();
}

/** Put the buttons under the prompt if they would crowd it. */
function fitButtons() {
  $("ask").classList.remove("tall");
  $("ask").classList.toggle("tall", $("actions").offsetWidth > 0.55 * $("dock").offsetWidth);
}

/** Take the moves away, and show `text`. */
export function withdraw(text, buttons) {
  turn = null;
  Object.assign(marks, { playable: null, picked: [], complete: false, raised: null, lit: [] });
  $("stage").classList.remove("mine");
  fill($("choices"));
  say(text, buttons);
}

export function offer(screen, server) {
  turn = { screen, ...server };
  $("stage").classList.add("mine");
  reset();
}

/** Offer the turn from its start, with no card picked or raised. */
export function reset() {
  if (!turn) return;
  const { screen } = turn;
  const fromHand = screen.choices.filter(choice => choice.from_hand);
  const playable = fromHand.length || screen.stacks ? fromHand.map(choice => choice.cards[0]) : null;
  Object.assign(marks, { playable, picked: [], complete: false, raised: null, lit: [] });
  const others = screen.choices.filter(choice => !choice.from_hand);
  // A packet of the talon, or one of a few cards to call, is shown on its button.
  const pictured = choice => (choice.brings.length || others.length > 4 ? choice.brings : choice.cards);
  const packets = others.every(choice => pictured(choice).length);
  fill($("choices"), !playable && others.map(choice => moveButton(choice, packets ? pictured(choice) : [])));
  $("choices").classList.toggle("packets", packets);
  $("choices").classList.toggle("few", others.length <= 3 && screen.seats.length <= 5);
  $("choices").classList.toggle("middle", packets || (others.length <= 5 && !screen.talon.some(each => each?.card)));
  // Rows of equal length, with at most three buttons on a phone and five elsewhere.
  for (const most of [3, 5]) $("choices").style.setProperty(`--up-to-${most}`, Math.ceil(others.length / Math.ceil(others.length / most)));
  if (screen.picking) showPicks({ picked: [], playable, complete: false, prompt: screen.prompt });
  else say(screen.prompt, playable && besideTheHand());
  drawCards();
  keepFocus();
}

function besideTheHand() {
  const { screen, send } = turn;
  return [
    screen.choices.filter(choice => !choice.from_hand).map(choice => moveButton(choice)),
    screen.can_claim && button(_("Claim the rest"), () => send("claim"), { id: "claim" }),
  ];
}

function moveButton({ move, declines, label }, faces = []) {
  const { send } = turn;
  const fan = faces.length > 0 && make("span.fan", {}, faces.map(code => face(code)));
  const attributes = { "data-move": move, "aria-label": fan ? label : null, quiet: declines || fan };
  return button([fan, make("span.label", {}, label)], () => send("move", { moves: [move] }), attributes);
}

// Picking several cards, as for a discard. Nothing is played until the player confirms.

function showPicks({ picked, playable, complete, prompt, moves }) {
  const { screen, send } = turn;
  Object.assign(marks, { picked, playable, complete });
  const text = screen.picking === "discard" ? _("Discard") : _("Show");
  const confirm = button(text, () => send("move", { moves }), { id: "confirm", "aria-disabled": !complete });
  if (!complete) confirm.onclick = () => notify(prompt);
  say(prompt, [besideTheHand(), confirm]);
  drawCards();
  if (complete) keepFocus({ toButtons: true });
}

/** Ask the server about the cards that `change` makes of those picked. Quick taps wait in line. */
function repick(change) {
  const mine = turn;
  picks = picks.then(async () => {
    const answer = turn === mine && (await mine.pick(change(marks.picked)));
    if (answer && turn === mine) showPicks(answer);
  });
}

// Tapping a card.

function tap(code, event) {
  if (!turn || tooSoon(event)) return;
  const { screen, send } = turn;
  notify();
  marks.lit = [];
  if (screen.picking) {
    if (event.detail > 1 && marks.picked.at(-1) === code) return;
    return repick(picked => (picked.includes(code) ? picked.filter(each => each !== code) : [...picked, code]));
  }
  const choices = screen.choices.filter(choice => choice.from_hand && choice.cards[0] === code);
  if (!choices.length) {
    reset();
    return void turn.pick([code]); // The server answers with the rule against it.
  }
  const [{ move, cards }] = choices;
  const targets = choices.flatMap(choice => choice.cards.slice(1));
  if (cards.length > 1) { // A card that goes on another is always confirmed.
    if (marks.raised === code && event.detail < 2) return reset();
    Object.assign(marks, { raised: code, lit: targets });
    say(nameOf(code), [choices.map(choice => moveButton(choice)), make("button", { id: "cancel", onclick: reset }, _("Cancel"))]);
    keepFocus({ toButtons: true });
  } else if (event.detail && confirming() && marks.raised !== code) {
    marks.raised = code;
    say(_("Tap again to play: {card}", { card: nameOf(code) }), besideTheHand());
  } else if (event.detail < 2 || marks.raised === code) {
    ignorePresses();
    return send("move", { moves: [move] });
  }
  drawCards();
}

function tapStack(major, event) {
  const choice = turn?.screen.choices.find(({ cards }) => cards[0] === marks.raised && cards[1] === major);
  if (choice) gesture(() => turn.send("move", { moves: [choice.move] }))(event);
  else notify(event.target.closest("button").ariaLabel);
}

/** Point out the moves that the adviser would make. */
export function pointOut({ moves, cards }) {
  if (turn.screen.picking && cards.length) return repick(() => cards);
  reset();
  marks.lit = cards;
  for (const each of document.querySelectorAll("[data-move]")) each.classList.toggle("lit", moves.includes(each.dataset.move));
  drawCards();
}

new ResizeObserver(fitButtons).observe($("dock"));

const cardAt = event => event.target.closest("[data-card]")?.dataset.card ?? null;

$("hand").onclick = event => cardAt(event) && tap(cardAt(event), event);
$("stacks").onclick = event => cardAt(event) && tapStack(cardAt(event), event);
$("hand").onpointerover = $("hand").onpointerleave = event => {
  marks.hovered = event.pointerType === "mouse" ? cardAt(event) : null;
  if (turn) drawCards();
};
// The focus can move while the hand is being drawn, so its ring is drawn afterwards.
for (const type of ["focusin", "focusout"]) $("hand").addEventListener(type, () => queueMicrotask(drawCards));
