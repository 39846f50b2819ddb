// What is said to this page alone. It stays until it is dismissed.

import { draw, find, make } from "./elements.js";
import { holdUnderFinger } from "./guard.js";

const card = find("#answer");

let complaint = false;

/** Why something did not work. Unlike an answer, it also goes when the next try does work. */
export function showComplaint(attempt, why) {
  showAnswer(attempt, why);
  complaint = true;
}

export function dropComplaint() {
  if (complaint) card.hidden = true;
}

export function showAnswer(question, answer) {
  complaint = card.hidden = false;
  draw(card.firstElementChild, [question, answer], () => [
    question && make("p.question", { dir: "auto" }, question),
    make("p", {}, answer),
  ]);
}

find("#answer button").onclick = () => {
  card.hidden = true;
  holdUnderFinger();
};
