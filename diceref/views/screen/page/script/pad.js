// Dice, tapped or typed one at a time. A roll counts whole or not at all.

import { die, draw, find, make, write } from "./elements.js";
import { isHeld } from "./guard.js";

const FACES = ["1", "2", "3", "4", "5", "6"];
// Dice that come closer together than this belong to one roll.
const PAUSE_MS = 700;
// Half a roll that was left in the tray must not become the start of the next.
const ABANDONED_MS = 8000;
const SPOILT = "That didn’t count. Again?";

/** The pad that was drawn last. The tray outlives it, so that the next roll can be typed straight after a move. */
let pad = null;
let tray = [];
let timer;
let spoilt = false;
/** The outcome of the last roll from this page, until it has come. */
let sending = null;
let ownMove = false;

export function dicePad({ label, choices }, work) {
  const face = (value) =>
    make("button.face", { "aria-label": value, onclick: () => enter(value), onstray: spoil }, die(value));
  const [caption, slots] = [make("p.label"), make("button.tray", { onclick: () => keep([]) })];
  const keys = FACES.map(face);
  const element = make("div.pad", { role: "group", "aria-label": label }, caption, slots, keys);
  if (tray.length && pad.count !== choices[0].length) spoil();
  pad = { element, caption, slots, keys, label, choices, work, count: choices[0].length };
  show();
  return element;
}

/** Half a roll was meant for the table as it was, unless this page has just moved it on. */
export function tableChanged() {
  ownMove = sending !== null;
  if (tray.length && !(ownMove && onOffer())) spoil();
}

const onOffer = () => pad !== null && pad.element.isConnected;
const rollOf = (faces) => [...faces].sort().reverse().join("");
const possible = (faces) => faces.length < pad.count || pad.choices.includes(rollOf(faces));

function enter(face) {
  const faces = [...tray, face];
  if (spoilt || !possible(faces)) return spoil();
  if (faces.length < pad.count) return keep(faces);
  keep([]);
  submit(rollOf(faces));
}

/** A roll that was typed ahead waits for the one before it, and lapses with it. */
async function submit(roll) {
  if (sending && !((await sending).changed && onOffer() && pad.choices.includes(roll))) return spoil();
  const outcome = (sending = pad.work(roll));
  await outcome;
  if (sending === outcome) sending = null;
}

function keep(faces) {
  [tray, spoilt] = [faces, false];
  clearTimeout(timer);
  if (faces.length) timer = setTimeout(() => keep([]), ABANDONED_MS);
  show();
}

/** Drop the roll, and the rest of its dice as they come. */
function spoil() {
  keep([]);
  spoilt = true;
  timer = setTimeout(() => keep([]), PAUSE_MS);
  show();
}

function show() {
  if (!pad) return;
  const { caption, slots, keys, label, count } = pad;
  write(caption, spoilt ? SPOILT : label);
  caption.classList.toggle("spoilt", spoilt);
  draw(slots, tray, () => [
    make("span.clear", {}, "×"),
    Array.from({ length: count }, (_, slot) => (tray[slot] ? die(tray[slot]) : make("span.slot"))),
  ]);
  slots.disabled = !tray.length;
  slots.setAttribute("aria-label", `Clear ${tray.join(" ")}`);
  keys.forEach((key, place) => (key.disabled = !possible([...tray, FACES[place]])));
}

addEventListener("keydown", ({ key, target, repeat, ctrlKey, altKey, metaKey }) => {
  if (target.matches("input, select") || repeat || ctrlKey || altKey || metaKey || find("#table-view").hidden) return;
  if (key === "Backspace") keep([]);
  if (!FACES.includes(key)) return;
  if (onOffer() && (ownMove || !pad.keys.every(isHeld))) enter(key);
  else spoil();
});
