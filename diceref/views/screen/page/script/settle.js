// The table has the last word: a penalty can be struck out or given to somebody else, and a total can be set.

import { showComplaint } from "./answer.js";
import { find, make, named } from "./elements.js";
import { refit } from "./fit.js";
import { holdUnderFinger, sentOnce } from "./guard.js";
import { goTo } from "./views.js";

export function penalty({ choices, shows: { who, amount, why } }, work) {
  const key = (name) => make("button.player", { onclick: () => work(name) }, make("bdi", { "data-fit": "0.7" }, name));
  const names = make("div.players", { role: "group", "aria-label": "Give it to", hidden: true }, choices.map(key));
  const give = make("button.move", { "aria-expanded": "false", onclick: showNames }, "Give it to…");

  function showNames() {
    names.hidden = !names.hidden;
    give.setAttribute("aria-expanded", !names.hidden);
    refit(names);
    holdUnderFinger();
  }

  return make(
    "div.penalty",
    { role: "group", "aria-label": `${who} ${amount}` },
    make("p", {}, named(who), " ", make("b", {}, amount), make("small", {}, why)),
    make("button.move", { onclick: () => work() }, "Strike out"),
    choices.length > 0 && give,
    names,
  );
}

/** It sends the total that it showed as well, so that a penalty which came in between is not wiped out. */
export function total({ label, value, most }, work) {
  const limits = { type: "number", inputmode: "numeric", required: true, min: 0, max: most };
  const box = make("input", { ...limits, "aria-label": `Total for ${label}`, value, oninput: showChange });
  const set = make("button.move.send", { disabled: true, "aria-label": `Set the total for ${label}` }, "Set");
  const step = (sign, words, move) =>
    make("button.move.step", { type: "button", "aria-label": words, onclick: () => showChange(move()) }, sign);

  function showChange() {
    set.disabled = box.value === value;
  }

  async function send(wanted) {
    const { changed, said } = await work(value, wanted);
    if (said && !changed) showComplaint(label, said);
  }

  return make(
    "form.setting",
    { onsubmit: sentOnce(() => [box.valueAsNumber], send) },
    make("p", { "data-fit": "0.7" }, named(label)),
    step("−", `One less for ${label}`, () => box.stepDown()),
    box,
    step("+", `One more for ${label}`, () => box.stepUp()),
    set,
  );
}

find("#lately").addEventListener("click", () => goTo("settle"));
