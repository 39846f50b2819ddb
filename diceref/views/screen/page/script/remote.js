// The moves on offer. The referee says which controls there are, and is told only which was worked, and how.

import { dropAnswerAfter, showTooLate } from "./answer.js";
import { sendTap } from "./connection.js";
import { KINDS } from "./controls.js";
import { draw, find, findAll, named } from "./elements.js";
import { refit } from "./fit.js";
import { holdUnderFinger, isUnderFinger, settle } from "./guard.js";
import { tableChanged } from "./pad.js";
import { seeWhatIsOwed } from "./seat.js";
import { goTo } from "./views.js";

/** After a tap in one of these places there is more to do there. After any other, the table is what matters. */
const STAYING = ["house", "newcomer", "totals"];
/** Stands for a page that is nobody's own, as in controls.py. */
const SHARED = 0;

/** The controls whose last tap has had no outcome yet, by name. */
const unanswered = new Set();
let shown = new Map();
let revision, toCome, player, isOver, showOutOfTurn;

/** `me` is the seat that this page plays for, if any. */
export function showRemote(scene, me) {
  const moved = scene.revision !== revision || scene.to_come !== toCome;
  const focused = find("#remote").contains(document.activeElement) && document.activeElement;
  [revision, toCome, isOver] = [scene.revision, scene.to_come, scene.over];
  player = me && me.id;
  const offered = scene.controls.filter(({ whose }) => !whose || whose.includes(player || SHARED));
  const due = offered.filter(({ turn }) => !player || !turn || turn === player);
  const hasMove = due.some(({ place, turn }) => place === "main" || turn);
  showOutOfTurn = () => offer(offered, null, false);
  offer(due, !hasMove && scene.turn, due.length < offered.length);
  if (focused && !focused.isConnected) find("#remote").focus({ preventScroll: true });
  if (!moved) return;
  draw(find("#who-did"), false, () => []);
  dropAnswerAfter("move");
  tableChanged();
  keepAnswersFromFinger();
  settle();
}

/** Somebody else's moves are put away, but not out of reach: the referee may be wrong about whose turn it is. */
function offer(controls, waitingFor, hasMore) {
  place(controls);
  find("#waiting").hidden = !waitingFor;
  find("#waiting button").hidden = !hasMore;
  draw(find("#waiting p"), waitingFor, (name) => name && ["Waiting for ", named(name)]);
}

/** A control that is still on offer keeps its element, with its focus and whatever was being typed or chosen. */
function place(controls) {
  const before = shown;
  shown = new Map();
  for (const control of controls) {
    const key = keyOf(control);
    shown.set(key, before.get(key) || { element: build(control), home: homeOf(control) });
  }
  for (const [key, { element }] of before) if (!shown.has(key)) element.remove();
  const following = new Map();
  for (const { element, home } of [...shown.values()].reverse()) {
    if (!element.isConnected) refit(home.insertBefore(element, following.get(home) || null));
    following.set(home, element);
  }
}

/** Names that were picked for one question are no answer to the next, though it be worded the same. */
const keyOf = (control) => JSON.stringify([control, control.kind === "players" && control.most > 1 && revision]);

function homeOf({ place, kind }) {
  return find(`[data-place=${place === "main" && kind === "button" ? "answer" : place}]`);
}

function build(control) {
  // A typed line answers the table as it was when the typing began.
  let typingSince = null;
  async function work(...values) {
    const seen = typingSince === null ? revision : typingSince;
    // The second half of a double tap. Dice and forms have their own guards.
    if (unanswered.has(control.name) && control.kind !== "dice" && !element.querySelector(".send")) return {};
    unanswered.add(control.name);
    seeWhatIsOwed();
    const outcome = await sendTap({ control: control.name, values, seen, by: player });
    unanswered.delete(control.name);
    if (outcome.said) typingSince = null;
    if (outcome.dropped) showTooLate();
    if (outcome.changed) dropAnswerAfter("success");
    if (outcome.asking) goTo("table");
    else if (outcome.changed && !STAYING.includes(control.place)) putAway();
    holdUnderFinger();
    return outcome;
  }
  const element = KINDS[control.kind](control, work);
  element.dataset.control = control.name;
  element.addEventListener("input", ({ target }) => {
    if (control.name === "ask" && (typingSince === null || target.value.length <= 1)) typingSince = revision;
  });
  return element;
}

/** The next move is at the top of the table's view, however far away the last one was. */
function putAway() {
  for (const list of findAll("details")) list.open = false;
  for (const scroller of findAll("main, #side")) scroller.scrollTop = 0;
  goTo(isOver ? "evening" : "table");
}

/** Answers pour drinks, so they go above or below the dice, whichever is away from the last tap. Responses stay put. */
function keepAnswersFromFinger() {
  const due = find("#due");
  due.classList.remove("turned");
  due.classList.toggle("turned", findAll("[data-place=answer] button").some(isUnderFinger));
}

find("#waiting button").onclick = () => {
  showOutOfTurn();
  holdUnderFinger();
};
