// What is said to this page alone. An answer stays until it is dismissed.

import { draw, find, make } from "./elements.js";
import { holdUnderFinger } from "./guard.js";

const TOO_LATE = "The table had just moved on, so that didn’t count.";

const card = find("#answer");

/** `{text, until}`, where `until` names what takes it away, besides the player. */
let shown = null;

export const showAnswer = (question, text, until) => show({ question, text, until });

/** Why something did not work. */
export const showComplaint = (question, text) => show({ question, text, until: "success" });

export const showTooLate = () => show({ text: TOO_LATE, until: "move" });

export function dropAnswerAfter(event) {
  if (shown && shown.until === event) show(null);
}

/** A phone has no room for the same words twice. */
export function compareWithSubtitles() {
  document.body.classList.toggle("answer-repeated", shown !== null && shown.text === find("#said").textContent);
}

function show(latest) {
  shown = latest;
  card.hidden = !shown;
  compareWithSubtitles();
  if (!shown) return;
  draw(card.firstElementChild, shown, ({ question, text }) => [
    question && make("p.question", { dir: "auto" }, question),
    make("p", {}, text),
  ]);
}

find("#answer button").onclick = () => {
  show(null);
  holdUnderFinger();
};
