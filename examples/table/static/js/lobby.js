// The first screen: choosing a new game, or a saved one.

import { ask, askOnce } from "./api.js";
import { showGuide } from "./dialogs.js";
import { $, _, fill, language, make, notify, option, signed, tone } from "./dom.js";
import { picture } from "./pack.js";
import { remember, settings } from "./settings.js";

const form = $("start");
const value = name => new FormData(form).get(name);
const report = error => notify(error.message);
let offer;
let starting = false;

/** Start a match on these terms, and go to it. */
export async function start(path, terms) {
  if (starting) return;
  starting = true;
  try {
    location.hash = `${(await ask(path, terms)).game}/0`;
  } catch (error) {
    report(error);
  } finally {
    starting = false;
  }
}

export async function showLobby() {
  document.title = "Tarot";
  $("game").hidden = true;
  try {
    offer = await askOnce("/offer");
    drawForm();
    $("lobby").hidden = Boolean(location.hash);
    drawSaved(await ask("/games"));
  } catch (error) {
    report(error);
  }
}

/** Fill a set of radio buttons from [value, ...label] lists, keeping the `wanted` one if it is there. */
function choices(id, name, options, wanted, otherwise = options[0][0]) {
  const chosen = options.some(([key]) => `${key}` === `${wanted}`) ? wanted : otherwise;
  fill($(id).lastChild, options.map(([key, ...label]) => option(name, key, `${key}` === `${chosen}`, label)));
}

const family = () => offer.families.find(each => each.key === value("family"));
const variant = () => family().variants.find(each => each.name === value("variant"));

function drawForm() {
  fill($("emblem"), offer.emblem.map(svg => make("img.face", { src: picture(svg), alt: "" })));
  const tiles = offer.families.map(each => [each.key, make("b", {}, each.title), make("small", {}, each.origin)]);
  choices("families", "family", tiles, settings.family);
  choices("levels", "level", offer.levels, settings.level, offer.levels[1][0]);
  form.elements.name.value = settings.name ?? "";
  form.elements.announcements.checked = settings.announcements ?? true;
  drawFamily();
}

function drawFamily() {
  const { title, summary, variants, usual } = family();
  $("chosen").textContent = title;
  $("summary").textContent = summary;
  choices("variants", "variant", variants.map(each => [each.name, each.label]), settings.variant, usual);
  $("variants").hidden = variants.length === 1;
  drawVariant();
}

function drawVariant() {
  choices("lengths", "deals", variant().lengths, null, variant().usual_length);
  $("announcing").hidden = !variant().announcements_optional;
}

function drawSaved(games) {
  const date = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  $("saved").hidden = !games.length;
  fill($("saved").querySelector("ul"), games.map(game => make("li", {},
    make(game.score === null ? "div.panel" : "a.panel", { href: game.score === null ? null : `#${game.game}` },
      make("b", {}, game.title),
      make(`b.number.${tone(game.score)}`, {}, game.score !== null && signed(game.score)),
      make("small", {}, game.progress),
      make("small.number", {}, date.format(game.saved * 1000))))));
}

$("families").onchange = drawFamily;
$("variants").onchange = drawVariant;
$("learn").onclick = () => showGuide(value("variant")).catch(report);
form.onsubmit = event => {
  event.preventDefault();
  const [name, level, announcements] = [value("name").trim(), value("level"), value("announcements") !== null];
  remember({ name, level, announcements, family: value("family"), variant: value("variant") });
  start("/games", { variant: value("variant"), name: name || _("Player"), level, announcements, deals: Number(value("deals")) });
};
