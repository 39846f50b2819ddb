// Under every view: the listening light, and subtitles of what was heard and said.

import { compareWithSubtitles } from "./answer.js";
import { draw, find, make, write } from "./elements.js";

export function showSubtitles({ heard, said, ignored, hint }) {
  draw(find("#heard"), [heard, ignored, hint], () => [
    heard && `“${heard}”`,
    heard && ignored && (hint ? make("b", {}, ` ${hint}`) : " (ignored)"),
  ]);
  write(find("#said"), said);
  compareWithSubtitles();
}

export function showMicrophone({ level, listening }) {
  find("#microphone").dataset.state = listening ? "listening" : "deaf";
  find("#level").style.setProperty("--level", level);
  write(find("#listening"), listening ? "Listening" : "Not listening");
}
