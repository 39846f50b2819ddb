// How each kind of control is drawn. `work` sends its values, and resolves to what came of them.

import { showAnswer, showComplaint } from "./answer.js";
import { draw, find, make, named } from "./elements.js";
import { refit } from "./fit.js";
import { holdUnderFinger, sentOnce } from "./guard.js";
import { dicePad } from "./pad.js";
import { sitAs } from "./seat.js";
import { penalty, total } from "./settle.js";
import { sheetEditor } from "./sheet.js";

export const KINDS = {
  button,
  dice: dicePad,
  players,
  text,
  newcomer,
  switch: toggle,
  menus: choosing,
  sheet: sheetEditor,
  penalty,
  total,
};

function button({ label, about }, work) {
  async function onclick() {
    const { changed, answered, said } = await work();
    if (answered && !changed) showAnswer(label, said, "move");
  }
  const described = about && { "aria-label": label, title: about };
  return make("button.move", { onclick, ...described }, label, about && make("small", { dir: "auto" }, about));
}

function toggle({ label, about, value }, work) {
  const words = make("span", {}, make("b", {}, label), make("small", {}, about));
  const onclick = () => work(!value);
  return make("button.move.switch", { role: "switch", "aria-checked": String(value), onclick }, words);
}

/** One choice from each of a few lists. */
function choosing({ label, about, menus, value }, work) {
  const option = ([choice, words]) => make("option", { value: choice, selected: choice === value }, words);
  const selects = menus.map(({ title, options }) => make("select", { "aria-label": title }, options.map(option)));
  async function send(...chosen) {
    const { changed, said } = await work(...chosen);
    if (said && !changed) showComplaint(label, said);
  }
  const onsubmit = sentOnce(() => selects.map((select) => select.value), send);
  return make(
    "form.menus",
    { onsubmit, "aria-label": label },
    make("p", {}, make("b", {}, label), make("small", {}, about)),
    selects,
    make("button.move.send", {}, "Set"),
  );
}

function players({ label, about, place, choices, fewest, most }, work) {
  let picked = [];
  const done = make("button.move.done", { disabled: true, onclick: () => work(...picked) }, "Done");
  const keys = choices.map((name) =>
    make("button.player", { "aria-pressed": most > 1 && "false", onclick: () => pick(name) }, fitted(name)),
  );

  function pick(name) {
    if (most === 1) return work(name);
    picked = picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name].slice(0, most);
    keys.forEach((key, at) => key.setAttribute("aria-pressed", picked.includes(choices[at])));
    done.disabled = picked.length < fewest;
    if (picked.length === most && fewest === most) work(...picked);
  }

  const names = make("div.players", { role: "group", "aria-label": label }, keys);
  if (place === "response") return askingWho(label, about, names);
  return place === "main"
    ? make("div.picker", {}, make("div.heading", {}, make("p.label", {}, label), fewest < most && done), names)
    : make("details", { ontoggle: () => refit(names) }, make("summary.move", {}, label), names);
}

/** It looks like the move's own button, and then the names take the place of the dice. */
function askingWho(label, question, names) {
  function onclick() {
    const list = find("#who-did");
    draw(list, !list.firstChild, (opening) => opening && [make("p.label", {}, question), names]);
    holdUnderFinger();
  }
  return make("button.move", { onclick }, label);
}

const fitted = (name) => make("bdi", { "data-fit": "0.7" }, name);

/** What is typed is kept until the referee has taken it, even if its box goes away for a while. */
const drafts = new Map();

function textBox({ name, label, most, value }, verb, submit) {
  const box = make("input", {
    "aria-label": label,
    placeholder: label,
    value: drafts.get(name) || value,
    maxlength: most,
    autocomplete: "off",
    oninput: () => drafts.set(name, box.value),
  });
  async function send(typed) {
    if (!typed.trim() || !(await submit(typed.trim())) || box.value !== typed) return;
    box.value = value;
    drafts.delete(name);
  }
  const onsubmit = sentOnce(() => [box.value], send);
  return make("form.typing", { onsubmit }, box, make("button.move.send", { "aria-label": `${verb}: ${label}` }, verb));
}

function text(control, work) {
  return textBox(control, "Send", async (typed) => {
    const { changed, answered, said } = await work(typed);
    if (said && !changed) (answered ? showAnswer : showComplaint)(typed, said);
    return changed || answered;
  });
}

/** A name, and then which two players to sit between. */
function newcomer(control, work) {
  const { choices } = control;
  const gaps = make("div.gaps", { role: "group", "aria-label": "Which seat?" });

  async function join(name, ...after) {
    const { changed, said, seated } = await work(name, ...after);
    if (changed && control.place === "newcomer") sitAs({ name: seated });
    if (said && !changed) showComplaint(name, said);
    draw(gaps, "", () => []);
    return changed;
  }

  function drawGap(name, after, at) {
    const words = ["Between ", named(after), " and ", named(choices[(at + 1) % choices.length])];
    return make("button.move", { onclick: () => join(name, after) }, words);
  }

  function askWhere(name) {
    if (choices.length < 2) return join(name);
    draw(gaps, name, () => [
      make("p.label", {}, "Which seat? Play goes to the left, so the first name is on its right."),
      choices.map((after, at) => drawGap(name, after, at)),
    ]);
    gaps.scrollIntoView({ block: "nearest" });
    holdUnderFinger();
    return false;
  }

  return make("div.picker", {}, textBox(control, "Join", askWhere), gaps);
}
