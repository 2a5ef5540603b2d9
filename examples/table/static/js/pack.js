// The faces and names of the cards of the game in hand, as the library draws and calls them.

import { askOnce } from "./api.js";
import { make } from "./dom.js";

let pack;

export const picture = svg => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export async function loadPack(variant) {
  pack = await askOnce(`/packs/${variant}`);
}

/** The address of a card's face; of the back, for null. */
export const faceOf = code => picture(code ? pack.cards[code].svg : pack.back);
export const nameOf = code => pack.cards[code].name;
export const face = (code, alt = nameOf(code)) => make("img.face", { src: faceOf(code), alt, title: alt });
