// The moves on offer. The referee says which controls there are, and is told only which was worked, and how.

import { die, find, make } from "./elements.js";

// When the table changes, a finger that was on its way to the old move must not land on a new one.
const SETTLE_MS = 400;
const FACES = ["1", "2", "3", "4", "5", "6"];

const remote = find("#remote");
const KINDS = { button, dice, players, text };
let shown = new Map();
let revision, settling;

export function showRemote(scene, send) {
  if (scene.revision === revision) return;
  revision = scene.revision;
  const focused = remote.contains(document.activeElement) && document.activeElement;
  const before = shown;
  shown = new Map();
  for (const control of scene.controls) {
    // A box outlives a move, with what was being typed in it. Half-tapped dice and names do not.
    const key = [control.name, control.place, control.kind === "text" || revision].join();
    const work = (...values) => {
      if (control.kind !== "text") putAway();
      return send({ control: control.name, values, seen: revision });
    };
    shown.set(key, { place: control.place, element: before.get(key)?.element ?? KINDS[control.kind](control, work) });
  }
  for (const [key, { element }] of before) if (!shown.has(key)) element.remove();
  const next = {};
  for (const { place, element } of [...shown.values()].reverse()) {
    if (!element.isConnected) find(`[data-place=${place}]`).insertBefore(element, next[place] ?? null);
    next[place] = element;
  }
  find("#more").hidden = !next.more;
  if (focused && !focused.isConnected) remote.focus({ preventScroll: true });
  settle();
}

/** The next move is at the top, however far down the last one was. */
function putAway() {
  find("#more").open = false;
  find("#side").scrollTop = 0;
  scrollTo(0, 0);
}

function settle() {
  remote.setAttribute("aria-busy", true);
  clearTimeout(settling);
  settling = setTimeout(() => remote.removeAttribute("aria-busy"), SETTLE_MS);
}

const settled = (act) => () => remote.hasAttribute("aria-busy") || act();

function button({ label }, work) {
  return make("button.move", { onclick: settled(work) }, label);
}

function dice({ label, choices }, work) {
  const count = choices[0].length;
  const rollOf = (faces) => [...faces].sort().reverse().join("");
  const possible = (faces) => faces.length < count || choices.includes(rollOf(faces));
  const tray = make("button.tray", { onclick: () => hold([]) });
  const keys = FACES.map((face) =>
    make("button.face", { "aria-label": face, onclick: settled(() => hold([...held, face])) }, die(face)),
  );
  let held;

  function hold(faces) {
    if (faces.length === count) work(rollOf(faces));
    held = faces.length === count ? [] : faces;
    const slots = Array.from({ length: count }, (_, slot) => (held[slot] ? die(held[slot]) : make("span.slot")));
    tray.replaceChildren(...slots, make("span.clear", {}, "×"));
    tray.disabled = !held.length;
    tray.setAttribute("aria-label", `Clear ${held.join(" ")}`);
    keys.forEach((key, place) => (key.disabled = !possible([...held, FACES[place]])));
  }

  hold([]);
  return make("div.pad", { role: "group", "aria-label": label }, make("p.label", {}, label), tray, keys);
}

function players({ label, place, choices, fewest, most }, work) {
  let picked = [];
  const done = make("button.move", { disabled: true, onclick: () => work(...picked) }, "Done");
  const keys = choices.map((name) =>
    make(
      "button.player",
      { dir: "auto", "aria-pressed": most > 1 && "false", onclick: settled(() => pick(name)) },
      name,
    ),
  );

  function pick(name) {
    if (most === 1) return work(name);
    picked = picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name].slice(0, most);
    keys.forEach((key, place) => key.setAttribute("aria-pressed", picked.includes(choices[place])));
    done.disabled = picked.length < fewest;
    if (picked.length === most && fewest === most) work(...picked);
  }

  const names = make("div.players", { role: "group", "aria-label": label }, keys);
  return place === "main"
    ? make("div.picker", {}, make("p.label", {}, label), names, fewest < most && done)
    : make("details.picker", {}, make("summary", {}, label), names);
}

function text({ label, most }, work) {
  const box = make("input", { "aria-label": label, placeholder: label, maxlength: most, autocomplete: "off" });
  function onsubmit(event) {
    event.preventDefault();
    if (box.value.trim() && work(box.value)) box.value = "";
  }
  return make("form", { onsubmit }, box, make("button", { "aria-label": `Send: ${label}` }, "Send"));
}

addEventListener("keydown", ({ key, target, repeat, ctrlKey, altKey, metaKey }) => {
  if (target.matches("input") || repeat || ctrlKey || altKey || metaKey || find("#table-view").hidden) return;
  if (FACES.includes(key)) find(`.face[aria-label="${key}"]`)?.click();
  if (key === "Backspace") find(".tray")?.click();
});
