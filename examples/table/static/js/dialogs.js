// The dialog, and what it shows besides scores: cards, the history, the guide and the settings.

import { askOnce } from "./api.js";
import { $, _, fill, make, option } from "./dom.js";
import { gesture, ignorePresses } from "./gestures.js";
import { face } from "./pack.js";
import { history } from "./seats.js";
import { confirming, remember, settings } from "./settings.js";

const dialog = $("dialog");

$("close").onclick = () => dialog.close();
dialog.onclick = event => event.target === dialog && gesture(close)(event);

/** Show `body` in the dialog, in place of what it has. The last of the `buttons` takes the focus. */
export function open(kind, title, body, buttons = []) {
  dialog.dataset.kind = kind;
  ignorePresses();
  $("dialog-title").textContent = title;
  fill($("dialog-body"), body);
  fill(dialog.querySelector("footer"), buttons);
  if (!dialog.open) dialog.showModal();
  $("dialog-body").scrollTop = 0;
  (dialog.querySelector("footer > :last-child") ?? $("close")).focus();
}

export const close = () => dialog.close();

/** Wait until no dialog is open. */
export async function closed() {
  while (dialog.open) await new Promise(resolve => dialog.addEventListener("close", resolve, { once: true }));
}

export function button(id, text, action, { primary = false } = {}) {
  return make(`button.${primary ? "primary" : ""}`, { id, onclick: gesture(action) }, text);
}

export const section = (title, ...body) => make("section", {}, make("h3", {}, title), body);
export const lot = ({ title, cards, notes }) =>
  section(title, notes.map(note => make("p.aside", {}, note)), make(`div.lot.${cards.length <= 6 ? "few" : ""}`, {}, cards.map(code => face(code))));

export async function showLots(lots) {
  open("shown", _("Cards shown"), lots.map(lot), [button("go-on", _("Continue"), close, { primary: true })]);
  await closed();
}

export function showSeen(screen) {
  const trick = screen.last_trick;
  const figures = trick?.cards.map(({ seat, card }) =>
    make(`figure.${seat === trick.winner ? "winner" : ""}`, {}, face(card), make("figcaption", {}, screen.seats[seat].name)));
  const last = trick && section(trick.text, make("div.trick", {}, figures));
  open("seen", trick ? _("Last trick") : _("Cards shown"), [last, screen.lots.map(lot)]);
}

export function showHistory(screen) {
  open("history", _("History"), make("ol.log", {}, history(screen.events)));
  $("dialog-body").scrollTop = $("dialog-body").scrollHeight;
}

export async function showGuide(variant) {
  const guide = await askOnce(`/guides/${variant}`);
  const keys = [
    [_("Arrows"), _("Go from card to card, and to the buttons")],
    [_("Enter, Space"), _("Play the card in focus. With none, the computer chooses")],
    [_("Escape"), _("Put the cards back, and let go of the focus")],
    ["H, C, U", _("Hint, choose for me, undo")],
    ["L, S", _("Last trick, scores")],
  ];
  open("guide", guide.title, [
    make("p", {}, guide.summary),
    guide.sections.map(([title, text]) => section(title, make("p", {}, text))),
    section(_("At this table"),
      make("p", {}, _("Tap a bright card to play it, or a dim one to learn why it may not be played. To discard, pick the cards and then press Discard.")),
      make("dl.keys", {}, keys.map(([key, effect]) => [make("dt", {}, key), make("dd", {}, effect)]))),
  ]);
}

export function showSettings() {
  const paces = { slow: _("Slow"), normal: _("Normal"), fast: _("Fast"), instant: _("Instant") };
  const languages = [...document.querySelectorAll("#lobby nav a")];
  const segments = (legend, onchange, options) =>
    make("fieldset.segments", { onchange: event => onchange(event.target.value) }, make("legend", {}, legend), make("div", {}, options));
  open("settings", _("Settings"), [
    segments(_("Pace"), pace => remember({ pace }),
      Object.entries(paces).map(([pace, text]) => option("pace", pace, pace === settings.pace, text))),
    segments(_("Language"), search => (location.search = search),
      languages.map(link => option("language", link.search, link.ariaCurrent, link.textContent))),
    make("label.check", {},
      make("input", { type: "checkbox", checked: confirming() ? "" : null, onchange: event => remember({ confirm: event.target.checked }) }),
      _("Confirm each card with a second tap")),
  ]);
}
