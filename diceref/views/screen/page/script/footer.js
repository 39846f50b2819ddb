// Under every view: the listening light, and subtitles of what was heard and said.

import { compareWithSubtitles } from "./answer.js";
import { draw, find, make, write } from "./elements.js";

const STATES = { listening: "Listening", deaf: "Not listening", faulty: "No sound" };

const microphone = { level: 0, listening: false, faulty: false };

export function showSubtitles({ heard, speaker, said, ignored, hint }) {
  draw(find("#heard"), [heard, speaker, ignored, hint], () => [
    heard && speaker && `${speaker}: `,
    heard && `“${heard}”`,
    heard && ignored && (hint ? make("b", {}, ` ${hint}`) : " (ignored)"),
  ]);
  write(find("#said"), said);
  compareWithSubtitles();
}

/** The level and a fault are separate pieces of news. */
export function showMicrophone(news) {
  const { level, listening, faulty } = Object.assign(microphone, news);
  const state = faulty ? "faulty" : listening ? "listening" : "deaf";
  find("#microphone").dataset.state = state;
  find("#level").style.setProperty("--level", level);
  write(find("#listening"), STATES[state]);
}
