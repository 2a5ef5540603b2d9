// The players' plates, and the texts around the felt: the title, the contract, standings and history.

import { $, _, fill, make, place, signed, typeset, write } from "./dom.js";
import { face, nameOf } from "./pack.js";

/** Draw each seat at its place. `origin` is the corner of the cloth. */
export function drawSeats(scene, places, origin) {
  const lanes = places.filter(each => each.edge === "lane").map(each =>
    place(make("li.lane", { "aria-hidden": true }), { top: each.top - origin.y + 2, height: each.height - 4 }));
  const plates = scene.seats.map((seat, index) => {
    const { edge, x, y } = places[index];
    const element = make(`li.seat.${edge}.${seat.side ?? ""}`, {}, avatar(seat), plate(seat), bubble(seat));
    element.classList.toggle("turn", index === scene.turn);
    element.classList.toggle("taker", seat.taker);
    return place(element, { left: x - origin.x, top: y - origin.y });
  });
  fill($("seats"), lanes, plates);
}

function avatar(seat) {
  const dealer = _("Dealer");
  const tricks = _("Tricks won: {count}", { count: seat.tricks });
  return make("div.avatar", {},
    make("span", { "aria-hidden": true }, [...seat.name][0].toUpperCase()),
    seat.dealer && make("span.dealer", { role: "img", "aria-label": dealer, title: dealer }, dealer[0]),
    seat.tricks > 0 && make("span.won", { role: "img", "aria-label": tricks, title: tricks }, seat.tricks));
}

function plate(seat) {
  return make("div.plate", {},
    make("b", { title: seat.name }, seat.name),
    seat.role && make("small.role", {}, seat.role),
    !seat.role && !seat.notes.length && seat.total !== null && make("small.number", {}, signed(seat.total)),
    seat.notes.map(note => make("small", {}, note)),
    seat.open.length > 0 && make("span.unseen", {}, seat.open.map(nameOf).join(", ")));
}

const bubble = ({ said }) => said && make(`p.bubble.${said.declines ? "quiet" : ""}`, {}, said.text);

export function standings(screen) {
  return screen.sheet.standings.map(line =>
    make(`li.${line.own ? "own" : ""}.${line.rank === 1 ? "first" : ""}`, {},
      make("span.number", {}, line.rank), make("span.name", {}, line.name), make("span.number", {}, signed(line.score))));
}

export function history(events) {
  const marked = ["contract-settled", "trick-won", "scored", "thrown-in"];
  return events.map(event => make(`li.${marked.includes(event.type) ? "marked" : ""}`, {}, typeset(event.text)));
}

export function drawTexts(screen) {
  document.title = screen.title;
  write($("title"), screen.title);
  write($("progress"), screen.progress);
  const carried = screen.over ? [] : screen.sheet.notes.slice(0, 1).map(text => ({ text }));
  fill($("terms"), (screen.terms.length ? screen.terms : carried).map(({ text, card }) =>
    make("li", {}, typeset(text), card && make("span.index", {}, face(card, "")))));
  fill($("standings"), standings(screen));
  fill($("notes"), screen.sheet.notes.map(note => make("p.carry", {}, typeset(note))));
  fill($("log"), history(screen.events));
  followLog();
}

const followLog = () => ($("log").scrollTop = $("log").scrollHeight);
new ResizeObserver(followLog).observe($("log"));

/** Tell a screen reader what has just happened, or is now asked. */
export function speak(events) {
  $("spoken").append(...events.map(event => make("p", {}, event.text)));
  while ($("spoken").childElementCount > 40) $("spoken").firstChild.remove();
}
