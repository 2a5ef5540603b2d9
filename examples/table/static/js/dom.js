// Making elements, and the table's own words. Text always goes in as text, never as markup.

export const $ = id => document.getElementById(id);
export const language = document.documentElement.lang;

const words = JSON.parse($("words").textContent);

/** Translate one of the table's texts, and fill in its {fields}. */
export function _(text, fields = {}) {
  return (words[text] ?? text).replace(/\{(\w+)\}/g, (_match, name) => fields[name]);
}

/** Make an element from "tag.class", its attributes or on-handlers, and its children. */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Replace an element's children. Lists are flattened, and null and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child || child === 0));
}

/** Set a text only if it is new, since a screen reader speaks a live region at each change. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function place(element, box) {
  for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
  return element;
}

export const signed = number => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
/** Keep a line from breaking inside a number, such as -20 or 35 2/3, or before its sign or a colon. */
export const typeset = text =>
  text.replace(/ -(?=\d)/g, " −").replace(/(?<=[×=]) | (?=[−+]\d|\d\/\d|[:;?!](?: |$))/g, "\u00a0");

export const tone = number => (number > 0 ? "gain" : number < 0 ? "loss" : "");

/** Make a radio button with its label. */
export function option(name, value, checked, ...label) {
  return make("label.option", {}, make("input", { type: "radio", name, value, checked: checked ? "" : null }), label);
}

let fading;

/** Show a message over the page, for long enough to read it. With no text, take it away. */
export function notify(text = "", { lasting = false } = {}) {
  clearTimeout(fading);
  const host = $("dialog").open ? $("dialog") : document.body; // Nothing else shows over a dialog.
  if ($("notice").parentNode !== host) host.append($("notice"));
  write($("notice"), typeset(text));
  if (text && !lasting) fading = setTimeout(notify, 4000 + 60 * text.length);
}
