// Whose phone this is. The choice is kept on the phone, for this evening's link.

import { colourOf, draw, find, make, named, unitFor } from "./elements.js";
import { goTo } from "./views.js";

const STORED = "seat";
const BUZZ = { turn: [120, 80, 120], penalty: [400] };

/**
 * `{id, name, seen}` for a player: their number, the name that they arrived under, and their total when they last
 * looked. `{}` for a shared phone, and null until somebody has said.
 */
let choice = recall();
let onChoice, before, showBar;

export const hasChosen = () => choice !== null;

export function whenSeated(listener) {
  onChoice = listener;
}

export function sitAs(player) {
  remember(player);
  onChoice();
  goTo("table");
}

/** A number alone proves nothing: if a joining is undone, it goes to the next newcomer. */
export function mySeat(scene) {
  if (!choice || !choice.name) return null;
  const people = peopleIn(scene);
  const namesakes = people.filter(({ first_name }) => first_name === choice.name);
  const seat =
    namesakes.find(({ id }) => id === choice.id) || (choice.id ? namesakes[0] : calledNow(people, namesakes));
  if (seat) remember({ id: seat.id, name: seat.first_name, seen: totalSeen(seat, scene) });
  return seat || null;
}

/** Before the game, and until a newcomer has been seated, there is only a name to go by. */
const calledNow = (people, namesakes) => people.find(({ name }) => name === choice.name) || namesakes[0];

function totalSeen({ name, total, owes }, { totals_set }) {
  if (choice.seen === undefined) return total - owes;
  // A total that was set higher was only put right, and nothing is owed for it.
  const raised = before && totals_set.includes(name) ? Math.max(0, total - before.total) : 0;
  return Math.min(total, choice.seen + raised);
}

/** Whoever works their phone has seen what it says. */
export function seeWhatIsOwed() {
  if (!before) return;
  remember({ ...choice, seen: before.total });
  showBar();
}

export function showSeat(scene, me) {
  const mine = me !== null && me.name === scene.turn;
  showBar = () => drawBar(me, mine);
  showBar();
  document.body.classList.toggle("unseated", !me && !scene.gathering && Boolean(choice && choice.name));
  find("#own").hidden = !me;
  find("#who").hidden = Boolean(me);
  draw(find("#own h3"), me, () => me && [named(me.name), me.unit && make("small", {}, totalOf(me))]);
  const people = peopleIn(scene).map(({ id, name, first_name }) => ({ id, name, first_name }));
  draw(find("#who .players"), people, () => people.map(drawChoice));
  document.title = mine ? "Your turn! · diceref" : "diceref";
  buzz(me && { id: me.id, total: me.total, mine });
}

function drawBar(me, mine) {
  const bar = find("#me");
  const owed = me ? me.total - choice.seen : 0;
  bar.dataset.state = stateOf(me, mine, owed);
  bar.style.setProperty("--colour", me && me.id ? colourOf(me.id) : "");
  const invitation = () => make("p", {}, make("b", {}, "Take a seat"));
  draw(find("#me a"), [me, mine, owed], () => (me ? drawMe(me, mine, owed) : invitation()));
}

function peopleIn({ seats, gone, first_names }) {
  const people = [...seats, ...gone].filter(({ computer }) => !computer);
  return people.map((seat) => ({ ...seat, first_name: first_names[seat.id - 1] || seat.name }));
}

const totalOf = ({ total, unit }) => `${total} ${unitFor(total, unit)}`;

/** A phone whose name is no longer at the table is nobody's, and asks again. */
function stateOf(me, mine, owed) {
  if (!me) return choice && !choice.name ? "shared" : "nobody";
  return owed ? "owes" : mine ? "turn" : "seated";
}

/** Earlier penalties are kept apart from the latest, as they may have been taken without a look at the phone. */
function drawMe(me, mine, owed) {
  const latest = Math.min(owed, me.owes) || owed;
  const news = owed ? `Take ${latest} ${unitFor(latest, me.unit)}.` : mine && "Your turn!";
  const pressing = [owed > latest && `${owed - latest} more earlier`, owed && mine && "your turn!"].filter(Boolean);
  const standing = [
    me.unit && totalOf(me),
    ...me.counts.map(({ words }) => words),
    ...me.notes.filter((note) => note !== me.unit),
  ].filter(Boolean);
  const rest = (pressing.length ? pressing : standing).map((words) => ` · ${words}`);
  return [news && make("p.news", {}, news), make("p", {}, make("b", {}, named(me.name)), rest)];
}

function drawChoice(player, place) {
  const colour = colourOf(player.id || place + 1);
  const name = make("bdi", { "data-fit": "0.7" }, player.name);
  const onclick = () => sitAs({ id: player.id, name: player.first_name });
  return make("button.player", { "--colour": colour, onclick }, name);
}

function buzz(now) {
  if (now && before && navigator.vibrate) {
    if (now.mine && !before.mine) navigator.vibrate(BUZZ.turn);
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

find("#seen").onclick = seeWhatIsOwed;
find("#shared").onclick = () => sitAs({});
find("#not-me").onclick = () => {
  remember({});
  onChoice();
  goTo("seat");
};
