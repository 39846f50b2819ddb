// The table: the players in their circle, what lies in the middle, and the cards at the side.

import { colourOf, dice, draw, find, make, unseen, write } from "./elements.js";
import { arrange } from "./seating.js";

export function showTable(scene) {
  const { stage, slang, turn, poured = [], rules = [], lately = [] } = scene;
  draw(find("#throw"), [stage, slang], () => drawThrow(stage, slang));
  draw(find("#poured"), poured, (rounds) => rounds.map(drawRound));
  draw(find("#turn"), turn, () => turn && [make("bdi", {}, turn), ","]);
  write(find("#ask"), scene.ask);
  draw(find("#seats"), [scene.seats, turn], () => scene.seats.map((seat) => drawSeat(seat, turn)));
  fillCard("#laws", [...rules].reverse(), (rule) => make("li", { dir: "auto", "--letters": rule.length }, rule));
  fillCard("#lately", lately, drawRound);
  arrange();
}

function drawThrow(stage, slang) {
  return [
    stage.caption && make("p.caption", {}, stage.caption),
    stage.dice.length ? dice(stage.dice) : make("img.emblem", { src: `${stage.emblem}.svg`, alt: "" }),
    slang && make("p.slang", {}, slang),
    stage.title && make("p.title", {}, stage.title),
    stage.chance !== null &&
      make("p.chance", { "--chance": stage.chance }, make("b", {}, percent(stage.chance)), " chance to beat it"),
  ];
}

function percent(chance) {
  return chance.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
}

function drawRound({ who, amount, why }) {
  return make("li.round", {}, make("bdi", {}, who), " ", make("b", {}, amount), " ", make("span", {}, why));
}

function drawSeat({ id, name, total, unit, owes, titles = [], away }, turn) {
  const attributes = { "aria-current": name === turn, "--colour": colourOf(id - 1), "--letters": [...name].length };
  return make(
    away ? "li.seat.away" : "li.seat",
    attributes,
    make("bdi.name", {}, name),
    titles.map(({ name, emblem }) => make("img.hat", { src: `${emblem}.svg`, alt: name })),
    away && make("span.tag", {}, "away"),
    unit && make("span.total", {}, total, unseen(` ${unit}`)),
    owes > 0 && make("span.owes", { "aria-hidden": true }, `+${owes}`),
  );
}

function fillCard(selector, items, drawItem) {
  find(selector).hidden = !items.length;
  draw(find(selector).lastElementChild, items, () => items.map(drawItem));
}
