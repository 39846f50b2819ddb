// The table: the players in their circle, what lies in the middle, and the cards beside it.

import { arrange } from "./circle.js";
import { colourOf, dice, draw, find, make, named, unitFor, unseen, write } from "./elements.js";

// More symbols than this are counted, and not drawn.
const MOST_SYMBOLS = 5;

export function showTable({ stage, slang, turn, ask, question, late, last_round, seats, poured, rules, lately }) {
  fill("#laws", rules, (rule) => make("li", { dir: "auto" }, rule));
  fill("#lately", lately, drawRound);
  // A penalty gives its own reason, so the title would only say it twice.
  const shown = { ...stage, title: poured.length ? "" : stage.title };
  draw(find("#throw"), [shown, slang], () => drawThrow(shown, slang));
  find("#circle").classList.toggle("won", stage.emblem === "trophy");
  draw(find("#poured"), poured, () => poured.map(drawRound));
  draw(find("#turn"), turn, (name) => name && [named(name), ","]);
  write(find("#ask"), ask);
  flag("#late", late);
  flag("#last-round", last_round);
  find("#doubt").hidden = !question;
  write(find("#question"), question);
  showSeats(seats, turn);
}

function fill(card, items, drawItem) {
  find(card).hidden = !items.length;
  draw(find(card).lastElementChild, items, () => items.map(drawItem));
}

function flag(selector, text) {
  find(selector).hidden = !text;
  write(find(selector), text);
}

const picture = (emblem) => make("img.emblem", { src: `${emblem}.svg`, alt: "" });

function drawThrow({ caption, dice: roll, total, emblem, inset, headline, title, chance }, slang) {
  const thrown = [
    roll.length > 0 && dice(roll),
    total !== null && make("b.die.counted", {}, total),
    emblem && picture(emblem),
  ];
  const small = inset && [inset.dice.length > 0 && dice(inset.dice), inset.emblem && picture(inset.emblem)];
  const pieces = roll.length + Boolean(emblem) + (inset ? 1.5 : 0);
  return [
    make(
      "div.thrown",
      { "--size": Math.min(inset ? 0.85 : 1, 3.3 / pieces) },
      inset && drawGroup("div.inset", inset.caption, small),
      drawGroup("div.actual", caption, thrown),
    ),
    headline && make("p.headline", { dir: "auto" }, headline),
    slang && make("p.slang", {}, slang),
    title && make("p.title", {}, title),
    chance !== null && make("p.chance", { "--chance": chance }, make("b", {}, percent(chance)), " chance to beat it"),
  ];
}

function drawGroup(selector, caption, pieces) {
  return make(selector, {}, caption && make("p.caption", {}, caption), make("div.pieces", {}, pieces));
}

function percent(chance) {
  return chance.toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
}

function drawRound({ who, amount, why }) {
  return make("li.round", {}, named(who), " ", make("b", {}, amount), " ", make("span", {}, why));
}

/** Each seat is redrawn only when it changes, as fitting a name takes time. */
function showSeats(seats, turn) {
  const list = find("#seats");
  draw(list, seats.length, () => seats.map(() => make("li.seat")));
  arrange();
  seats.forEach((seat, place) => {
    const element = list.children[place];
    element.setAttribute("aria-current", seat.name === turn);
    element.classList.toggle("away", seat.away || seat.counts.some(({ count }) => !count));
    element.style.setProperty("--colour", colourOf(seat.id || place + 1));
    draw(element, seat, drawSeat);
  });
}

function drawSeat({ name, total, unit, owes, titles, notes, counts, computer }) {
  const unworn = titles.filter(({ emblem }) => !emblem).map((title) => title.name);
  const tags = [...unworn, ...notes].map((note) => make("span", {}, note));
  return [
    make("bdi.name", { "data-fit": "0.4" }, name),
    titles.map((title) => title.emblem && make("img.hat", { src: `${title.emblem}.svg`, alt: title.name })),
    computer && make("img.hat", { src: "robot.svg", alt: "" }),
    unit && make("span.total", {}, total, unseen(` ${unitFor(total, unit)}`)),
    make("span.tags", {}, counts.map(drawCount), tags),
    owes > 0 && make("span.owes", { "aria-hidden": true }, `+${owes}`),
  ];
}

function drawCount({ count, symbol, words, gold }) {
  if (!count) return make("span", {}, words);
  const symbols = count > MOST_SYMBOLS || gold ? `${symbol} ${count}` : symbol.repeat(count);
  return make(gold ? "span.count.gold" : "span.count", { role: "img", "aria-label": words }, symbols);
}
