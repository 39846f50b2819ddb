// No tap does what nobody meant. A button is held, and deaf, while a tap on it may be meant for another.

import { findAll } from "./elements.js";

// When the table changes, fingers are still on their way to the old moves.
const SETTLE_MS = 400;
// Somebody who is not sure that a tap counted taps the same spot again, about this much later at most.
const SECOND_TAP_MS = 1300;
// Over a slow connection, a tap changes the page this much later.
const RECENT_MS = 3000;

// A form's buttons are never stray: nothing is sent until the last, which Enter works by clicking.
const GUARDED = "main button:not(.send):not(.step)";

const releases = new WeakMap();
let lastTap = { time: -Infinity };

export const isHeld = (button) => button.hasAttribute("aria-disabled");

export function settle() {
  for (const button of findAll("#table-view button:not(.send), .penalty button")) hold(button, SETTLE_MS);
  holdUnderFinger();
}

/** For whenever other buttons may have come up where the last one was. */
export function holdUnderFinger() {
  for (const button of findAll(GUARDED).filter(isUnderFinger)) hold(button, SECOND_TAP_MS);
}

export function isUnderFinger(element) {
  if (performance.now() - lastTap.time > RECENT_MS) return false;
  const [one, other] = [element.getBoundingClientRect(), lastTap.box];
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** A form's handler. Until the referee has answered, the same values are not sent again. */
export function sentOnce(valuesNow, send) {
  const unanswered = new Set();
  return async (event) => {
    event.preventDefault();
    const values = valuesNow();
    const key = JSON.stringify(values);
    if (unanswered.has(key)) return;
    unanswered.add(key);
    await send(...values);
    unanswered.delete(key);
  };
}

function hold(button, milliseconds) {
  button.setAttribute("aria-disabled", true);
  button.style.setProperty("--held", `${milliseconds}ms`);
  clearTimeout(releases.get(button));
  releases.set(
    button,
    setTimeout(() => button.removeAttribute("aria-disabled"), milliseconds),
  );
}

function screen(event) {
  const target = event.target.closest("button, a, summary");
  if (!target) return;
  if (isHeld(target)) {
    event.stopPropagation();
    target.dispatchEvent(new Event("stray"));
  } else if (event.detail) {
    // A click from the keyboard has no detail, and no finger.
    lastTap = { time: performance.now(), box: target.getBoundingClientRect() };
  }
}

addEventListener("click", screen, { capture: true });
