// The line to the referee, which mends itself. A new connection is sent everything, so nothing is ever missed.

const RETRY_MS = 1000;
// The referee says something every two seconds, and acknowledges a tap at once.
const SILENCE_MS = 5000;
const RECEIPT_MS = 2500;
const FULL = 1013;

const TROUBLES = {
  lost: "No connection. Trying again…",
  full: "Too many pages are open. Waiting for one to close…",
  closed: "The referee has gone home.",
};

/** The taps whose outcome has not come, by number. */
const waiting = new Map();
let listener, socket, timer;
let taps = 0;
/** Why the referee cannot be reached, where that is known. The page still tries, as the evening may be resumed. */
let lastWord = "";

export function connect({ onNews, onTrouble, onLostTap }) {
  listener = { onNews, onTrouble, onLostTap };
  // After a sleep, a phone's socket can look open long after the other end has dropped it.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  open();
}

export function send(message) {
  const connected = socket.readyState === WebSocket.OPEN;
  if (connected) socket.send(JSON.stringify(message));
  return connected;
}

/** Resolves to what came of the tap: an `Outcome` of subscriber.py, or `{}` if it was lost. */
export function sendTap(tap) {
  const number = ++taps;
  return new Promise((resolve) => {
    waiting.set(number, { resolve, overdue: setTimeout(lose, RECEIPT_MS) });
    if (!send({ ...tap, number })) abandonTaps();
  });
}

function open() {
  hangUp();
  socket = new WebSocket(new URL("live", location.href.replace("http", "ws")));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => lose(code);
  next(lose, SILENCE_MS);
}

function receive({ received, outcomes = [], closed, ...news }) {
  next(lose, SILENCE_MS);
  lastWord = closed ? TROUBLES.closed : "";
  listener.onTrouble(lastWord);
  listener.onNews(news);
  for (const [number, { overdue }] of waiting) if (number <= received) clearTimeout(overdue);
  for (const outcome of outcomes.filter(({ number }) => waiting.has(number))) {
    waiting.get(outcome.number).resolve(outcome);
    waiting.delete(outcome.number);
  }
}

function lose(code) {
  hangUp();
  listener.onTrouble(code === FULL ? TROUBLES.full : lastWord || TROUBLES.lost);
  next(open, RETRY_MS);
  if (code !== FULL) checkKey();
}

function hangUp() {
  abandonTaps();
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function abandonTaps() {
  if (waiting.size) listener.onLostTap();
  for (const { resolve, overdue } of waiting.values()) {
    clearTimeout(overdue);
    resolve({});
  }
  waiting.clear();
}

function next(step, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(step, milliseconds);
}

// A WebSocket is not told why it was refused.
async function checkKey() {
  const response = await fetch("./", { cache: "no-store" }).catch(() => ({}));
  if (response.status !== 403) return;
  lastWord = await response.text();
  listener.onTrouble(lastWord);
}
