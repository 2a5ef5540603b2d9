// The cards on the screen. Each keeps its element from one drawing to the next, so it glides.

import { $, make } from "./dom.js";
import { faceOf } from "./pack.js";

const sprites = new Map();

function put(element, { x, y, width, turn = 0 }) {
  element.style.transform = `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${width / 100})`;
}

/**
 * Show these cards and no others. Each is {key, code, spot, z, marks, from}: a new one comes `from`
 * a spot, if it has one, and after a `delay` in moves. The others leave for the spot `exit`, if there is one.
 */
export function showCards(cards, exit) {
  const wanted = new Set(cards.map(card => card.key));
  for (const [key, element] of sprites) {
    if (wanted.has(key)) continue;
    sprites.delete(key);
    leave(element, exit);
  }
  const arriving = cards.filter(card => !sprites.has(card.key));
  for (const card of arriving) {
    const element = make("div.card", { "data-face": card.code }, make("img", { src: faceOf(card.code), alt: "" }));
    put(element, card.from ?? card.spot);
    sprites.set(card.key, element);
    $("cards").append(element);
  }
  if (arriving.length) $("cards").getBoundingClientRect(); // A transition needs its start laid out.
  for (const card of cards) {
    const element = sprites.get(card.key);
    element.className = ["card", ...(card.marks ?? [])].filter(Boolean).join(" ");
    element.style.zIndex = card.z;
    element.style.transitionDelay = card.delay ? `calc(var(--move) * ${card.delay})` : "";
    put(element, card.spot);
  }
}

function leave(element, spot) {
  if (!spot) return element.remove();
  put(element, spot);
  element.style.opacity = 0;
  Promise.allSettled(element.getAnimations().map(each => each.finished)).then(() => element.remove());
}

export function clearCards() {
  sprites.clear();
  $("cards").replaceChildren();
}
