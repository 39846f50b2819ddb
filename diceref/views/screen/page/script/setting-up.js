// Before the game: a card for each game, and a start that leaves out nobody whose name has been typed.

import { draw, find, findAll, make } from "./elements.js";
import { goTo } from "./views.js";

const NAME_BOXES = ["players", "newcomer"];

let controls = [];
/** What the referee has had already. If it was refused, it must not hold up the start for good. */
const tried = new Set();

export function showSetUp(scene) {
  controls = scene.gathering ? scene.controls : [];
  const games = controls.filter(({ place, kind }) => place === "choice" && kind === "button");
  document.body.classList.toggle("choosing-game", games.length > 0);
  for (const game of games) {
    const card = find(`[data-control="${game.name}"]`);
    card.classList.add("game");
    card.setAttribute("aria-label", game.label);
    card.setAttribute("aria-describedby", `players-${game.name} about-${game.name}`);
    draw(card, game, drawCard);
  }
}

function drawCard({ name, label, about }) {
  const [players, what] = about.split("\n");
  return [
    make("b", {}, label),
    make("small", { id: `players-${name}` }, players),
    make("span", { id: `about-${name}` }, what),
  ];
}

function unsentBox() {
  return controls
    .filter(({ name }) => NAME_BOXES.includes(name))
    .flatMap(({ name, value }) => findAll(`[data-control=${name}] input`).map((box) => ({ box, value })))
    .find(({ box, value }) => box.value.trim() && box.value.trim() !== value && !tried.has(box.value));
}

/** A list that holds everybody starts the game by itself, once it is sent. */
function sendNamesFirst(event) {
  const unsent = event.target.closest("[data-control=start]") && unsentBox();
  if (!unsent) return;
  event.stopPropagation();
  tried.add(unsent.box.value);
  goTo(unsent.box.closest("[data-view]").dataset.view);
  unsent.box.form.querySelector(".send").click();
}

find("main").addEventListener("click", sendNamesFirst, { capture: true });
addEventListener("submit", ({ target }) => {
  if (target.matches("[data-control=players]")) tried.add(target.querySelector("input").value);
});
