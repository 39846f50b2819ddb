// The editor of a roll sheet: what every roll does now, and a line to change one.

import { showComplaint } from "./answer.js";
import { dice, make } from "./elements.js";
import { sentOnce } from "./guard.js";

/** The last choice of what a roll does is the table's own words, which are typed. */
export function sheetEditor({ label, about, menus, most, shows: { rolls, warning } }, work) {
  const option = ([value, words]) => make("option", { value }, words);
  const [roll, effect] = menus.map(({ title, options }) =>
    make("select", { "aria-label": title, onchange: showChoice }, options.map(option)),
  );
  const hint = effect.lastElementChild.textContent;
  const words = make("input", { "aria-label": hint, placeholder: hint, maxlength: most, autocomplete: "off" });
  const keys = rolls.map((each) =>
    make(
      each.changed ? "button.changed" : "button",
      { type: "button", onclick: () => choose(each) },
      dice(each.dice),
      make("span", { dir: "auto" }, each.does),
    ),
  );

  function choose(chosen) {
    [roll.value, effect.value, words.value] = [chosen.names[0], chosen.effect, chosen.words];
    showChoice();
    line.scrollIntoView({ block: "nearest" });
  }

  function showChoice() {
    words.hidden = !effect.lastElementChild.selected;
    keys.forEach((key, at) => key.setAttribute("aria-pressed", rolls[at].names.includes(roll.value)));
  }

  async function send(...chosen) {
    const { changed, said } = await work(...chosen);
    if (said && !changed) showComplaint(label, said);
  }

  const line = make("div.line", {}, roll, effect, words, make("button.move.send", {}, "Set"));
  showChoice();
  return make(
    "form.menus.sheet",
    { onsubmit: sentOnce(() => [roll.value, effect.value, words.value], send), "aria-label": label },
    make("p", {}, make("b", {}, label), make("small", {}, about)),
    make("div.every-roll", {}, keys),
    warning && make("p.warning", { role: "status" }, warning),
    line,
  );
}
