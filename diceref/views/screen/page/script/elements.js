// Building the page. Strings always become text nodes, so no name or rule can be markup.

import { refit } from "./fit.js";

export const find = (selector) => document.querySelector(selector);
export const findAll = (selector) => [...document.querySelectorAll(selector)];

/** `make("p.why", {title: "…"}, child, …)`. Children and attributes that are false, null or "" are left out. */
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.replace("svg:", "").split(".");
  const element = selector.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => given(value))) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(given));
  return element;
}

const given = (value) => ![false, null, undefined, ""].includes(value);

const drawn = new WeakMap();

/** Redraw only when the facts have changed, so that nothing is animated or read aloud twice. */
export function draw(element, facts, children) {
  const key = JSON.stringify(facts);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  element.textContent = "";
  element.append(...[children(facts)].flat(2).filter(given));
  refit(element);
}

export const write = (element, text) => draw(element, text || "", (text) => text);

export const unseen = (text) => make("span.unseen", {}, text);

// Places on a three by three grid.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function die(face) {
  const pip = (place) => make("svg:circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9.5 });
  return make("svg:svg.die", { viewBox: "0 0 100 100", "aria-hidden": true }, PIPS[face].map(pip));
}

export const dice = (roll) => make("span.dice", { role: "img", "aria-label": roll.join(" ") }, roll.map(die));

/** A player's name, which may be written from right to left. */
export const named = (name) => make("bdi", {}, name);

// Saturation and lightness. Dark text can be read on each, whatever the hue.
const SHADES = ["90%, 72%", "90%, 85%", "50%, 68%"];

/** Players are told apart by name; a colour only helps. Each is a golden angle on, and every five change shade. */
export const colourOf = (id) => `hsl(${(27.5 + id * 137.5) % 360}, ${SHADES[Math.floor((id - 1) / 5) % 3]})`;

/** "1 drink", "2 drinks". */
export const unitFor = (count, unit) => (count === 1 ? unit.slice(0, -1) : unit);
