// Draws a scene: a screen from the server, or a moment on the way to one.

import { $, _, fill, make, place } from "./dom.js";
import * as layout from "./layout.js";
import { nameOf } from "./pack.js";
import { drawSeats } from "./seats.js";
import { showCards } from "./sprites.js";

/** What the player is doing with the cards. `playable` is null unless a card is awaited. */
export const marks = { playable: null, picked: [], complete: false, raised: null, hovered: null, lit: [] };

let scene;

function boxOf(id) {
  const [box, stage] = [$(id).getBoundingClientRect(), $("cards").getBoundingClientRect()];
  return { x: box.x - stage.x, y: box.y - stage.y, width: box.width, height: box.height };
}

/**
 * Draw `next`. Beyond a screen's keys it may have `actor`, the seat that new cards come from;
 * `receiver`, the seat that cards leave for; `winner`, whose card is lit; and `dealing`.
 */
export function draw(next) {
  scene = next;
  $("stage").classList.toggle("stacking", scene.stacks !== null);
  const [cloth, places] = arrange();
  drawSeats(scene, places.seats, cloth);
  fill($("on-table"),
    scene.trick.map(({ seat, card }) => make("li", {}, `${scene.seats[seat].name}, ${nameOf(card)}`)),
    scene.talon.filter(Boolean).map(({ card }) => card && make("li", {}, nameOf(card))));
  drawStackButtons(places);
  drawCards();
}

/** Draw the same scene again, in a window of a new size. */
export const redraw = () => scene && !$("game").hidden && draw(scene);

function arrange() {
  const cloth = boxOf("cloth");
  const size = name => parseFloat(getComputedStyle($("stage")).getPropertyValue(name));
  const plate = { width: size("--plate"), height: size("--avatar") * 1.72 };
  const openHands = scene.seats.some(seat => seat.open.length);
  if (scene.stacks === null) return [cloth, layout.ring(scene.seats.length, cloth, plate, { openHands })];
  const counts = scene.seats.map((_seat, index) => stacksOf(index).length);
  return [cloth, { seats: layout.lanes(counts, cloth, { ...plate, height: plate.height + 12 }) }];
}

const stacksOf = seat => scene.stacks.filter(stack => stack.owner === seat);

/** Draw the cards alone, as when the marks have changed. */
export function drawCards() {
  if (!scene || $("game").hidden) return;
  const [cloth, places] = arrange();
  const pile = seat => places.seats[seat]?.pile;
  const stock = { x: cloth.x + cloth.width / 2, y: cloth.y + (scene.stacks ? -20 : cloth.height / 2), width: 30 };
  const cards = [
    ...(scene.stacks === null ? onTheRing(places) : inStacks(places)).map(card => ({ from: pile(scene.actor), ...card })),
    ...inHand().map((card, index) =>
      ({ ...card, from: scene.dealing || scene.stacks ? stock : null, delay: scene.dealing && index / scene.hand.length })),
  ];
  showCards(cards, pile(scene.receiver));
}

function onTheRing({ seats, middle }) {
  const trick = scene.trick.map(({ seat, card }) => {
    const spot = seats[seat].card;
    return { key: card, code: card, spot, z: spot.z, marks: [seat === scene.winner && "lit"] };
  });
  // The buttons take the lower part of the felt, and a talon that is face down needs little room.
  const lying = scene.talon.flatMap((each, place) => (each ? [{ key: each.card ?? `talon ${place}`, code: each.card }] : []));
  const faceUp = lying.some(({ code }) => code);
  const box = { ...middle, y: middle.y + 18, height: middle.height * (faceUp ? 0.46 : 0.26) };
  const spots = layout.row(lying.length, faceUp ? box : { ...box, x: box.x + box.width / 4, width: box.width / 2 }, faceUp ? 100 : 56);
  const onButtons = scene.choices.flatMap(choice => choice.brings);
  const talon = lying.map((card, index) => ({
    ...card, spot: spots[index], z: index, from: null, marks: [card.code && "turning", onButtons.includes(card.code) && "away"],
  }));
  const open = scene.seats.flatMap(({ open: cards }, seat) => {
    const row = layout.row(cards.length, seats[seat].open, 56);
    return cards.map((code, index) => ({ key: code, code, spot: row[index], z: index }));
  });
  return [...talon, ...open, ...trick];
}

function inStacks({ seats }) {
  return seats.flatMap((lane, seat) => stacksOf(seat).flatMap(({ major, minors }, index) => {
    const spot = lane.stacks[index];
    const under = minors.map((code, depth) =>
      ({ key: code, code, spot: { ...spot, x: spot.x + spot.width * 0.04 * Math.min(depth + 1, 3) }, z: 19 - depth }));
    const marked = [marks.lit.includes(major) && "lit", isFocused(major) && "focused"];
    return [...under, { key: major, code: major, spot, z: 20, marks: marked }];
  }));
}

function drawStackButtons({ seats }) {
  fill($("stacks"), scene.stacks && seats.map((lane, seat) => stacksOf(seat).map(({ major, minors, caption }, index) => {
    const { x, y, width } = lane.stacks[index];
    const cards = [major, ...minors].map(nameOf).join(", ");
    const label = _("Stack of {player}: {cards}", { player: scene.seats[seat].name, cards });
    const button = make("button", { "data-card": major, "aria-label": label, title: label, tabindex: -1 },
      minors.length > 0 && make("span.size", {}, minors.length + 1), make("span", {}, caption));
    return place(button, { left: x - width * 0.58, top: y - (width * layout.TALL) / 2, width: width * 1.2, height: width * layout.TALL + 3 });
  })));
}

const isFocused = code => document.activeElement.dataset.card === code && document.activeElement.matches(":focus-visible");

function inHand() {
  const spots = layout.hand(scene.hand.length, boxOf("hand"), { captions: scene.stacks !== null });
  drawHandButtons(spots);
  return scene.hand.map((code, index) => {
    const picked = marks.picked.includes(code);
    const playable = marks.playable?.includes(code);
    const lit = marks.raised === code || marks.lit.includes(code);
    const { covers } = spots[index]; // If so, raising it far would hide the row behind.
    const raised = picked || lit || isFocused(code);
    const lift = raised ? (covers ? 0.09 : 0.15) : playable ? (marks.hovered === code ? 0.08 : 0.03) : 0;
    const spot = { ...spots[index], y: spots[index].y - lift * spots[index].width * layout.TALL };
    const barred = marks.playable && !playable && !picked && !marks.complete;
    const drawn = scene.drawn.includes(code);
    return {
      key: code, code, spot, z: 100 + index,
      marks: ["held", barred && "barred", picked && "picked", covers && "in-front", lit && "lit", drawn && "drawn", isFocused(code) && "focused"],
    };
  });
}

// A button stays in the page for as long as its card is held, so that it keeps the focus.
function drawHandButtons(spots) {
  const hand = $("hand");
  for (const button of [...hand.children]) if (!scene.hand.includes(button.dataset.card)) button.remove();
  scene.hand.forEach((code, index) => {
    if (hand.children[index]?.dataset.card !== code) {
      hand.insertBefore(make("button", { "data-card": code, tabindex: -1 }), hand.children[index] ?? null);
    }
    const button = place(hand.children[index], spots[index].strip);
    const picked = marks.picked.includes(code);
    button.ariaLabel = scene.drawn.includes(code) ? _("{card}, just taken", { card: nameOf(code) }) : nameOf(code);
    button.title = nameOf(code);
    button.ariaDisabled = !(picked || marks.playable?.includes(code));
    button.ariaPressed = scene.picking ? picked : null;
  });
  const buttons = [...hand.children];
  const entry = buttons.find(each => each === document.activeElement) ?? buttons.find(each => each.ariaDisabled === "false") ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === entry ? 0 : -1;
}
