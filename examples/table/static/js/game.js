// The course of a game: send a move, show what came of it, let the bots move, and offer the next.

import { ask, Failure } from "./api.js";
import { close, closed, showGuide, showHistory, showSeen, showSettings } from "./dialogs.js";
import { $, _, notify } from "./dom.js";
import { drawCards, redraw } from "./felt.js";
import { gesture, ignorePresses } from "./gestures.js";
import { keepFocus, listen } from "./keyboard.js";
import { loadPack } from "./pack.js";
import { replay } from "./replay.js";
import { showResult, showSheet } from "./scores.js";
import { drawTexts } from "./seats.js";
import { pause } from "./settings.js";
import { button, offer, pointOut, reset, say, withdraw } from "./turn.js";

const RETRY_MS = 1500;

let screen = null; // The last one shown.
let latest = 0; // Each run takes a number, and stops when a later one has begun.

const here = () => `/games/${screen.game}/${screen.deal}`;
const post = (action, more) => ask(here(), { action, at: screen.at, ...more });
const waitingFor = state => $("game").dataset.state === state;

/** Say what is awaited: "busy", the player's "turn", his "look" at some cards, or "over". */
function setState(state) {
  $("game").dataset.state = state;
  $("hint").ariaDisabled = $("auto").ariaDisabled = state !== "turn";
  $("undo").ariaDisabled = state !== "turn" || !screen.can_undo;
  $("seen").ariaDisabled = !screen?.last_trick && !screen?.lots.length;
  $("seen").hidden = Boolean(screen?.stacks);
}

export function enter(game, deal) {
  close();
  ignorePresses();
  screen = null;
  return run(game, () => ask(deal === undefined ? `/games/${game}` : `/games/${game}/${deal}`));
}

export function leave() {
  latest += 1;
  screen = null;
  close();
}

/** Show the screen that `request` brings, and go on until the player has something to decide. */
async function run(game, request, { forcedMoves = true } = {}) {
  const number = ++latest;
  const wanted = () => number === latest;
  withdraw("");
  setState("busy");
  try {
    let next = await request();
    if (wanted()) await loadPack(next.variant);
    while (wanted()) {
      await show(next, wanted);
      if (!wanted()) return;
      if (screen.over) return finish();
      const forced = forcedMoves && screen.forced;
      if (screen.mine && !forced) return begin();
      say(screen.mine ? "" : screen.prompt);
      await closed();
      if (!wanted()) return;
      const asked = screen.mine ? post("move", { moves: [screen.choices[0].move] }) : post("bots");
      [next] = await Promise.all([asked, pause(screen.trick.length ? 300 : 700)]);
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (wanted()) await recover(game, error, wanted);
  }
}

async function show(next, wanted) {
  const before = screen;
  history.replaceState(null, "", `#${next.game}/${next.deal}`);
  $("lobby").hidden = true;
  $("game").hidden = false;
  if (!next.over || !before) drawTexts(next); // The standings would tell the end of the last trick.
  screen = next;
  await replay(before, next, { say, hold, wanted });
  if (!wanted()) return;
  drawTexts(next);
  setState("busy");
  keepFocus();
}

/** Wait until the player has looked at the cards on the table. */
async function hold() {
  await new Promise(resolve => {
    say(_("Turned up"), [button(_("Continue"), resolve, { id: "proceed" })]);
    setState("look");
    keepFocus();
  });
  say("");
  setState("busy");
}

function begin() {
  offer(screen, { send, pick: cards => consult("picks", { cards }) });
  setState("turn");
}

function finish() {
  const result = () => showResult(screen);
  withdraw(screen.working.result, [button(_("Score"), result, { id: "proceed" })]);
  setState("over");
  result();
}

function send(action, more) {
  if (!waitingFor("turn")) return;
  notify();
  run(screen.game, () => post(action, more), { forcedMoves: action !== "undo" });
  if (action === "auto") say(_("Thinking…"));
}

/** Ask something that changes nothing. A refusal is shown, and then there is no answer. */
async function consult(question, more) {
  const [asked, number] = [screen, latest];
  try {
    const answer = await ask(`${here()}/${question}`, { at: asked.at, ...more });
    return number === latest ? answer : null;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (number !== latest) return null;
    notify(error.message);
    if (error.status === 409) run(asked.game, () => ask(`/games/${asked.game}`));
    return null;
  }
}

/** After a failure, say why, and go on from whatever the server has saved. */
async function recover(game, failure, wanted) {
  const lost = failure.status === 0;
  const reload = async () => {
    const found = await ask(screen && failure.status !== 409 ? here() : `/games/${game}`);
    if (failure.status !== 400 && failure.status !== 409) notify();
    return found;
  };
  notify(failure.message, { lasting: lost });
  if (lost) {
    await new Promise(resolve => setTimeout(resolve, RETRY_MS));
    if (wanted()) run(game, reload);
  } else if (!screen) {
    location.hash = "";
  } else if (failure.status === 409 || (failure.status === 400 && screen.mine && !screen.forced)) {
    run(game, reload);
  } else {
    withdraw(failure.message, [button(_("Try again"), () => run(game, reload), { id: "proceed" })]);
    setState("look");
    drawCards();
  }
}

async function hint() {
  if (!waitingFor("turn")) return;
  notify(_("Thinking…"));
  const advice = await consult("hint");
  if (!advice) return;
  pointOut(advice);
  notify(advice.text);
}

/** Catch up with what another tab has played. */
async function refresh() {
  if (!waitingFor("turn") || !screen) return;
  const number = latest;
  const found = await ask(`/games/${screen.game}`).catch(() => null);
  if (found && number === latest && found.at !== screen.at) run(found.game, () => found);
}

const choose = gesture(() => send("auto"));

$("auto").onclick = choose;
$("undo").onclick = gesture(() => screen?.can_undo && send("undo"));
$("hint").onclick = hint;
$("seen").onclick = () => $("seen").ariaDisabled === "false" && showSeen(screen);
$("history").onclick = () => screen && showHistory(screen);
$("scores").onclick = () => screen && showSheet(screen);
$("guide").onclick = () => screen && showGuide(screen.variant).catch(error => notify(error.message));
$("settings").onclick = showSettings;
$("dialog").addEventListener("close", () => screen && keepFocus());
addEventListener("focus", refresh);
new ResizeObserver(redraw).observe($("cloth"));
listen({
  proceed(event) {
    const pending = $("proceed") ?? document.querySelector('#confirm[aria-disabled="false"]');
    if (pending) pending.onclick(event);
    else if (waitingFor("turn")) choose(event);
  },
  cancel: reset,
});
