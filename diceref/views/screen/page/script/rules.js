// Each game's rules on one sheet, with the rules that the players have made.

import { dice, draw, find, make } from "./elements.js";

let sheets = [];
let playing = "";
let chosen = "";
let laws = [];

export function showSheets(latest) {
  sheets = latest;
  show();
}

/** The sheet follows the game, until somebody asks for another. */
export function followTable({ game, rules }) {
  if (game !== playing) chosen = playing = game;
  laws = rules;
  show();
}

function show() {
  const sheet = sheets.find(({ game }) => game === chosen) || sheets[0];
  if (!sheet) return;
  const games = sheets.map(({ game }) => game);
  draw(find("#games"), games, () => games.map((game) => make("button", { onclick: () => choose(game) }, game)));
  for (const tab of find("#games").children) tab.setAttribute("aria-pressed", tab.textContent === sheet.game);
  draw(find("#sheet"), [sheet, laws], () => [sheet.sections.map(drawSection), laws.length > 0 && drawLaws()]);
}

function choose(game) {
  chosen = game;
  show();
}

function drawSection({ heading, rows }) {
  return make("section", {}, make("h2", {}, heading), make("ul", {}, rows.map(drawRow)));
}

function drawRow(row) {
  const rolls = row.dice.length > 0 && make("div.rolls", {}, row.dice.map(dice));
  return make("li", {}, make("h3", {}, row.name), rolls, make("p", {}, row.text));
}

function drawLaws() {
  const rows = laws.map((law) => make("li", { dir: "auto" }, law));
  return make("section", {}, make("h2", {}, "Our rules"), make("ol.laws", {}, rows));
}
