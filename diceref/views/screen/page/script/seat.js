// Whose phone this is. The choice is kept on the phone, for this evening's link.

import { colourOf, draw, find, make, named, unitFor } from "./elements.js";
import { goTo } from "./views.js";

const STORED = "seat";
const BUZZ = { turn: [120, 80, 120], penalty: [400] };

/** `{id, name}` for a player, `{}` for a shared phone, and null until somebody has said. */
let choice = recall();
let onChoice, before;

export const hasChosen = () => choice !== null;

export function whenSeated(listener) {
  onChoice = listener;
}

export function sitAs(player) {
  remember(player);
  onChoice();
  goTo("table");
}

/** Before the game, and until a newcomer has been seated, there is only a name to go by. */
export function mySeat(scene) {
  if (!choice || !choice.name) return null;
  const people = peopleIn(scene);
  const seat = people.find(({ id }) => id && id === choice.id) || people.find(({ name }) => name === choice.name);
  // If a joining is undone, its number goes to the next newcomer.
  remember(seat ? { id: seat.id, name: seat.name } : { name: choice.name });
  return seat || null;
}

export function showSeat(scene, me) {
  const mine = me !== null && me.name === scene.turn;
  const bar = find("#me");
  bar.dataset.state = stateOf(me, mine);
  bar.style.setProperty("--colour", me && me.id ? colourOf(me.id) : "");
  draw(find("#me a"), [me, mine], () => (me ? drawMe(me, mine) : make("p", {}, make("b", {}, "Take a seat"))));
  find("#own").hidden = !me;
  find("#who").hidden = Boolean(me);
  draw(find("#own h3"), me, () => me && [named(me.name), me.unit && make("small", {}, totalOf(me))]);
  const people = peopleIn(scene).map(({ id, name }) => ({ id, name }));
  draw(find("#who .players"), people, () => people.map(drawChoice));
  document.title = mine ? "Your turn! · diceref" : "diceref";
  buzz(me, mine);
}

const peopleIn = ({ seats, gone }) => [...seats, ...gone].filter(({ computer }) => !computer);
const totalOf = ({ total, unit }) => `${total} ${unitFor(total, unit)}`;

/** A phone whose name is no longer at the table is nobody's, and asks again. */
function stateOf(me, mine) {
  if (!me) return choice && !choice.name ? "shared" : "nobody";
  return me.owes ? "owes" : mine ? "turn" : "seated";
}

function drawMe(me, mine) {
  const news = [me.owes > 0 && `Take ${me.owes} ${unitFor(me.owes, me.unit)}.`, mine && "Your turn!"].filter(Boolean);
  const standing = [
    me.unit && totalOf(me),
    ...me.counts.map(({ words }) => words),
    ...me.notes.filter((note) => note !== me.unit),
  ]
    .filter(Boolean)
    .map((words) => ` · ${words}`);
  return [
    news.length > 0 && make("p.news", {}, news.join(" ")),
    make("p", {}, make("b", {}, named(me.name)), standing),
  ];
}

function drawChoice(player, place) {
  const colour = colourOf(player.id || place + 1);
  const name = make("bdi", { "data-fit": "0.7" }, player.name);
  return make("button.player", { "--colour": colour, onclick: () => sitAs(player) }, name);
}

function buzz(me, mine) {
  const now = me && { id: me.id, total: me.total, mine };
  if (now && before && navigator.vibrate) {
    if (mine && !before.mine) navigator.vibrate(BUZZ.turn);
    else if (now.id === before.id && now.total > before.total) navigator.vibrate(BUZZ.penalty);
  }
  before = now;
}

// A browser that is set to keep nothing throws. The phone then remembers for as long as the page is open.
function recall() {
  try {
    const { link, player } = JSON.parse(localStorage.getItem(STORED));
    return link === location.pathname ? player : null;
  } catch {
    return null;
  }
}

function remember(player) {
  choice = player;
  try {
    localStorage.setItem(STORED, JSON.stringify({ link: location.pathname, player }));
  } catch {
    // As above.
  }
}

find("#shared").onclick = () => sitAs({});
find("#not-me").onclick = () => {
  remember({});
  onChoice();
  goTo("seat");
};
