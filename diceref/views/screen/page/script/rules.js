// The rules of the current game, on one sheet.

import { dice, draw, find, make } from "./elements.js";

const view = find("#rules-view");

export function showRules(sections) {
  draw(view, sections, () => make("div.sheet", {}, sections.map(drawSection)));
  fit();
}

function drawSection({ heading, rows }) {
  // A section with more to say gets a wider column.
  const weight = rows.reduce((sum, row) => sum + row.text.length + 8 * row.dice.flat().length + 40, 200);
  return make("section.card", { "--weight": weight }, make("h2", {}, heading), make("ul", {}, rows.map(drawRow)));
}

function drawRow(row) {
  const rolls = row.dice.length > 0 && make("div.rolls", {}, row.dice.map(dice));
  return make("li", {}, make("h3", {}, row.name), rolls, make("p", {}, row.text));
}

/** Nobody can scroll a television. */
function fit() {
  for (let size = 1.8; size >= 1; size -= 0.05) {
    view.style.setProperty("--size", size);
    if (view.scrollHeight <= view.clientHeight) return;
  }
}

new ResizeObserver(fit).observe(view);
