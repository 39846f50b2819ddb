// Each game's rules on one sheet, with the rules that the players have made.

import { dice, draw, find, make } from "./elements.js";

let sheets = [];
let playing = "";
let chosen = "";
let laws = [];
let houseRules = [];

export function showSheets(latest) {
  sheets = latest;
  show();
}

/** The sheet follows the game, until somebody asks for another. */
export function followTable({ game, rules, house_rules }) {
  if (game !== playing) chosen = playing = game;
  [laws, houseRules] = [rules, house_rules];
  show();
}

function show() {
  const sheet = sheets.find(({ game }) => game === chosen) || sheets[0];
  if (!sheet) return;
  const games = sheets.map(({ game }) => game);
  draw(find("#games"), games, () => games.map((game) => make("button", { onclick: () => choose(game) }, game)));
  for (const tab of find("#games").children) tab.setAttribute("aria-pressed", tab.textContent === sheet.game);
  const inForce = sheet.game === playing ? houseRules : [];
  draw(find("#sheet"), [sheet, laws, inForce], () => [
    sheet.sections.map(drawSection),
    drawList("House rules", "ul.in-force", inForce),
    drawList("Our rules", "ol.laws", laws),
  ]);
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

function drawList(heading, selector, rules) {
  const rows = rules.map((rule) => make("li", { dir: "auto" }, rule));
  return rows.length > 0 && make("section", {}, make("h2", {}, heading), make(selector, {}, rows));
}
