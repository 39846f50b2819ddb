// Hands each piece of news to the part of the page that shows it.

import { showComplaint } from "./answer.js";
import { connect, send } from "./connection.js";
import { draw, find, make, write } from "./elements.js";
import { showEvening } from "./evening.js";
import { showMicrophone, showSubtitles } from "./footer.js";
import { showRemote } from "./remote.js";
import { followTable, showSheets } from "./rules.js";
import { hasChosen, mySeat, showSeat, whenSeated } from "./seat.js";
import { showSetUp } from "./setting-up.js";
import { showTable } from "./table.js";
import { goTo, isPhone, openRemote, showView } from "./views.js";

const EVENING_MS = 2000;
const LOST_TAP = "That may not have got through. Check the table before you try again.";

let scene, eveningAskedAt, notice, microphoneFault;

const TOPICS = {
  phones(invited) {
    find("#phones").hidden = !invited;
    if (invited) find("#phones img").src = "code.svg";
    if (scene) return;
    // With phones about, a large screen is for looking at, and a small one is somebody's own.
    openRemote(!invited);
    if (invited && isPhone() && !hasChosen()) goTo("seat");
  },
  scene(latest) {
    const wasOver = Boolean(scene && scene.over);
    scene = latest;
    showScene();
    if (scene.over !== wasOver) goTo(scene.over ? "evening" : "table");
    askForEvening();
  },
  subtitles: showSubtitles,
  microphone: showMicrophone,
  notice(text) {
    notice = text;
    showNotice();
  },
  microphone_fault(text) {
    microphoneFault = text;
    showNotice();
    showMicrophone({ faulty: Boolean(text) });
  },
  sheets: showSheets,
  evening: showEvening,
};

function showScene() {
  const me = mySeat(scene);
  document.body.classList.toggle("gathering", scene.gathering);
  write(find("#game"), scene.game || "diceref");
  draw(find("#house-rules"), scene.house_rules, (rules) => rules.map((rule) => make("li", {}, rule)));
  showTable(scene);
  showSeat(scene, me);
  showRemote(scene, me);
  showSetUp(scene);
  followTable(scene);
}

/** A phone needs the room for its dice, so there only the listening light goes on showing a fault. */
const showNotice = () => announce("#notice", notice || (isPhone() ? "" : microphoneFault));

function announce(selector, text) {
  write(find(selector), text);
  find(selector).hidden = !text;
}

function askForEvening() {
  if (!scene || find("#evening-view").hidden || eveningAskedAt === scene.revision) return;
  if (send({ want: "evening" })) eveningAskedAt = scene.revision;
}

/**
 * Browsers allow it only on the referee's own computer, where the page counts as secure, and while it is in view.
 * Safari also wants a tap first.
 */
function keepAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  navigator.wakeLock.request("screen").catch(() => addEventListener("click", keepAwake, { once: true }));
}

connect({
  onNews(news) {
    for (const [topic, show] of Object.entries(TOPICS)) if (topic in news) show(news[topic]);
  },
  onTrouble(trouble) {
    announce("#connection", trouble);
    document.body.classList.toggle("cut-off", Boolean(trouble));
    if (trouble) eveningAskedAt = null;
  },
  onLostTap: () => showComplaint("", LOST_TAP),
});
whenSeated(() => scene && showScene());
addEventListener("hashchange", askForEvening);
setInterval(askForEvening, EVENING_MS);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
showView();
