// Building the page. Strings always become text nodes, so no name or rule can be markup.

export const find = (selector) => document.querySelector(selector);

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
  element.replaceChildren(...[children(facts)].flat().filter(given));
}

export const write = (element, text) => draw(element, text ?? "", (text) => text);

export const unseen = (text) => make("span.unseen", {}, text);

// Places on a three by three grid.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function die(face) {
  const pip = (place) => make("svg:circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9.5 });
  return make("svg:svg.die", { viewBox: "0 0 100 100", "aria-hidden": true }, PIPS[face].map(pip));
}

export const dice = (roll) => make("span.dice", { role: "img", "aria-label": roll.join(" ") }, roll.map(die));

/** Players are told apart by name; a colour only helps. The golden angle keeps neighbours' colours far apart. */
export const colourOf = (place) => `hsl(${(165 + place * 137.5) % 360} 90% 72%)`;
