// Hands each piece of news to the part of the page that shows it.

import { connect } from "./connection.js";
import { draw, find, make, write } from "./elements.js";
import { showEvening } from "./evening.js";
import { showRemote } from "./remote.js";
import { showRules } from "./rules.js";
import { showTable } from "./table.js";

const EVENING_MS = 2000;

let scene, eveningAskedAt;

const TOPICS = {
  scene(latest) {
    const first = !scene;
    if (latest.over && !scene?.over) location.hash = "evening";
    scene = latest;
    write(find("#game"), scene.game || "diceref");
    draw(find("#house-rules"), scene.house_rules ?? [], (rules) => rules.map((rule) => make("li", {}, rule)));
    showTable(scene);
    showRemote(scene, send);
    if (first) askForEvening();
  },
  subtitles({ heard, said, ignored }) {
    write(find("#heard"), heard && `“${heard}”${ignored ? " (ignored)" : ""}`);
    write(find("#said"), said);
    find("#said").style.setProperty("--letters", said.length);
  },
  microphone({ level, listening }) {
    find("#microphone").dataset.state = listening ? "listening" : "deaf";
    find("#level").style.setProperty("--level", level);
    write(find("#listening"), listening ? "Listening" : "Not listening");
  },
  notice: (text) => announce("#notice", text),
  phones(invited) {
    find("#phones").hidden = !invited;
    if (invited) find("#phones img").src = "code.svg";
    // With phones about, a large screen is for looking at.
    if (!scene) openRemote(!invited);
  },
  rules: showRules,
  evening: showEvening,
};

const send = connect({
  onNews(news) {
    for (const [topic, value] of Object.entries(news)) TOPICS[topic]?.(value);
  },
  onTrouble(trouble) {
    announce("#connection", trouble);
    find("#remote").inert = Boolean(trouble);
    document.body.classList.toggle("cut-off", Boolean(trouble));
  },
});

function announce(selector, text) {
  write(find(selector), text);
  find(selector).hidden = !text;
}

function openRemote(open) {
  find("#remote-switch").setAttribute("aria-expanded", open);
  document.body.classList.toggle("watching", !open);
}

function showView() {
  const views = [...document.querySelectorAll("[data-view]")];
  const chosen = views.find((view) => location.hash === `#${view.dataset.view}`) ?? views[0];
  for (const view of views) {
    view.hidden = view !== chosen;
    find(`nav [href="#${view.dataset.view}"]`).setAttribute("aria-current", view === chosen && "page");
  }
  askForEvening();
}

function askForEvening() {
  if (find("#evening-view").hidden || eveningAskedAt === scene?.revision) return;
  if (send({ want: "evening" })) eveningAskedAt = scene?.revision;
}

find("#remote-switch").onclick = () => {
  openRemote(document.body.classList.contains("watching"));
  location.hash = "table";
};
addEventListener("hashchange", showView);
setInterval(askForEvening, EVENING_MS);
showView();
