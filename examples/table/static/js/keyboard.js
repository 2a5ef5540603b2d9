// Playing by keyboard, and keeping the focus where the player left it.

import { $ } from "./dom.js";

const SHORTCUTS = { h: "hint", c: "auto", u: "undo", l: "seen", s: "scores" };
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

// Whether the player steers the focus. If not, it rests on the table, where Enter asks the computer.
let steering = false;
let lastPlace = 0;

const all = selector => [...document.querySelectorAll(selector)];
const buttons = () => all("#choices button, #actions button");

/** Give the focus a place after the table has changed: near the last card, or on the first button. */
export function keepFocus({ toButtons = false } = {}) {
  if ($("dialog").open) return;
  const active = document.activeElement;
  const lost = active === document.body || active === $("stage") || active.closest("[hidden], dialog");
  if (!steering) return void (lost && $("stage").focus());
  const barred = active.matches('#hand [aria-disabled="true"]');
  if (!lost && !barred && !toButtons) return;
  const cards = all("#hand button");
  const distance = card => Math.abs(cards.indexOf(card) - lastPlace);
  const [nearest] = cards.filter(card => card.ariaDisabled === "false").sort((a, b) => distance(a) - distance(b));
  const target = toButtons ? buttons()[0] : (nearest ?? buttons()[0]);
  (target ?? (lost ? (cards[Math.min(lastPlace, cards.length - 1)] ?? $("stage")) : active)).focus();
}

/** Listen to the keys. `proceed` is for Enter or Space on the table itself, and `cancel` for Escape. */
export function listen({ proceed, cancel }) {
  addEventListener("pointerdown", () => (steering = false), true);
  $("hand").addEventListener("focusin", event => (lastPlace = all("#hand button").indexOf(event.target)));
  // A screen reader presses a button with no key and no pointer.
  $("stage").addEventListener("click", event => {
    if (event.detail) $("stage").focus();
    else steering = true;
  }, true);
  $("tools").addEventListener("click", event => event.detail && $("stage").focus(), true);
  $("game").querySelector("header").addEventListener("click", event => event.detail && $("stage").focus(), true);
  addEventListener("keydown", event => {
    const pressing = event.key === "Enter" || event.key === " ";
    if (pressing && event.repeat && !$("game").hidden) return event.preventDefault();
    if (event.key === "Tab") steering = true;
    if ($("game").hidden || $("dialog").open || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key in STEPS && event.target !== $("log")) {
      steering = true;
      step(STEPS[event.key]);
    } else if (pressing && !event.target.closest("button, a")) {
      proceed(event);
    } else if (event.key === "Escape") {
      steering = false;
      $("stage").focus();
      cancel();
    } else if (event.key.toLowerCase() in SHORTCUTS && !event.repeat) {
      $(SHORTCUTS[event.key.toLowerCase()]).onclick(event);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** Move through the hand and the buttons. The first step lands on something that can be played. */
function step(direction) {
  const stops = [...all("#hand button"), ...buttons()];
  const from = stops.indexOf(document.activeElement);
  const open = stops.filter(stop => stop.ariaDisabled !== "true");
  const first = (open.length ? open : stops).at(Math.min(direction, 0));
  (from < 0 ? first : stops.at((from + direction) % stops.length))?.focus();
}
