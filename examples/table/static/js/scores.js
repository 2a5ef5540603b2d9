// A deal's score with its working, the review, the match's scoresheet, and the winner.

import { ask } from "./api.js";
import { button, lot, open, section } from "./dialogs.js";
import { _, fill, make, notify, signed, tone, typeset } from "./dom.js";
import { start } from "./lobby.js";
import { standings } from "./seats.js";

const report = error => notify(error.message);
const figure = score => make(`td.number.${tone(score)}`, {}, signed(score));
const note = text => text && make("p.aside", {}, typeset(text));

function table(headings, rows) {
  const head = make("tr", {}, make("td"), headings.map(heading => make("th", { scope: "col" }, heading)));
  return make("div.scrolls", {}, make("table", {}, make("thead", {}, head), make("tbody", {}, rows)));
}

const row = (label, scores, kind = "") => make(`tr.${kind}`, {}, make("th", { scope: "row" }, label), scores.map(figure));

/** Lay out lines that add up. Players whose every line is the same share a column. */
function ledger(players, lines, total) {
  const groups = [...Map.groupBy(players.keys(), seat => lines.map(line => line.scores[seat]).join()).values()];
  const scores = line => groups.map(([seat]) => line.scores[seat]);
  const heading = seats => (groups.length === 2 && seats.length > 2 && seats.length > players.length / 2
    ? _("Each of the others")
    : seats.map(seat => make("div", { title: players[seat] }, players[seat])));
  return table(groups.map(heading), [
    lines.map(line => row([make("b", {}, line.label), note(line.detail), note(line.formula)], scores(line))),
    row(total.label, scores(total), "total"),
  ]);
}

function working({ working: { facts, players, lines, total, money_lines, money, carry }, lots }) {
  const gains = total.scores.map((score, seat) =>
    make(`li.${seat ? "" : "own"}`, {}, make("span", {}, players[seat]), make(`b.number.${tone(score)}`, {}, signed(score))));
  return [
    (lines.length > 0 || facts.length > 0) && make("ul.gains", {}, gains),
    facts.length > 0 && make("section", {}, facts.map(fact => make("p", {}, typeset(fact)))),
    lines.length > 0 && ledger(players, lines, total),
    money && section(money.label, ledger(players, money_lines, money)),
    carry.map(text => make("p.carry", {}, typeset(text))),
    lots.length > 0 && make("div.lots", {}, lots.map(each => lot({ ...each, notes: [] }))),
  ];
}

export function showResult(screen) {
  const counted = screen.sheet.rows.some(each => each.deal === screen.deal);
  const next = screen.last
    ? button("next", _("Final standings"), () => showWinner(screen), { primary: true })
    : button("next", _("Next deal"), () => (location.hash = `${screen.game}/${screen.deal + 1}`), { primary: true });
  const review = counted && button("review", _("Review my play"), () => showReview(screen));
  open("result", screen.working.result, working(screen), [review, next]);
}

async function showReview(screen) {
  const found = make("div", { role: "status", "aria-busy": true }, _("Thinking…"));
  open("review", _("Review my play"), found, [button("back", _("Back"), () => showResult(screen))]);
  try {
    const lines = await ask(`/games/${screen.game}/${screen.deal}/review`);
    fill(found, lines.length ? make("ol.advice", {}, lines.map(line => make("li", {}, typeset(line)))) : _("No clear mistake was found."));
  } catch (error) {
    fill(found, error.message);
  }
  found.ariaBusy = false;
}

/** The scoresheet. A deal's line opens its working, and `back` then returns. */
async function sheet(screen, back) {
  const { columns, rows, settlement, totals, notes } = screen.sheet;
  const results = await ask(`/games/${screen.game}/results`);
  const explain = async deal => {
    const earlier = await ask(`/games/${screen.game}/${deal}`);
    open("result", earlier.working.result, working(earlier), [button("back", _("Back"), back)]);
  };
  const label = (deal, index) => make("button", { onclick: () => explain(deal).catch(report) }, `${index + 1}. ${results[deal]}`);
  return [
    table(columns.map(name => make("div", { title: name }, name)), [
      rows.map(({ deal, scores }, index) => row(label(deal, index), scores)),
      settlement && row(_("Settled at the end"), settlement),
      row(_("Total"), totals, "total"),
    ]),
    notes.map(text => make("p.carry", {}, typeset(text))),
  ];
}

export function showSheet(screen) {
  sheet(screen, () => showSheet(screen)).then(body => open("sheet", _("Scores"), body), report);
}

function showWinner(screen) {
  const buttons = [
    button("others", _("Other games"), () => (location.hash = "")),
    button("again", _("New game"), () => start(`/games/${screen.game}/again`, {}), { primary: true }),
  ];
  const podium = make("ol.podium", {}, standings(screen));
  sheet(screen, () => showWinner(screen)).then(body => open("winner", screen.sheet.verdict, [podium, body], buttons), report);
}
