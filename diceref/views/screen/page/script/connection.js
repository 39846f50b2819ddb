// The line to the referee, which mends itself. A new connection is sent everything, so nothing is ever missed.

const RETRY_MS = 1000;
// The referee says something every four seconds.
const SILENCE_MS = 10000;
const FULL = 1013;

export function connect({ onNews, onTrouble }) {
  let socket, timer, finished;

  function wait(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(open, milliseconds);
  }

  function open() {
    if (finished) return;
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = new WebSocket(new URL("live", location.href.replace("http", "ws")));
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      finished ||= news.closed;
      wait(SILENCE_MS);
      onTrouble(finished ? "The referee has gone home." : "");
      onNews(news);
    };
    socket.onclose = ({ code }) => {
      if (finished) return;
      onTrouble(code === FULL ? "Too many pages are open. Waiting for one to close…" : "Reconnecting…");
      wait(RETRY_MS);
      if (code !== FULL) checkKey();
    };
    wait(SILENCE_MS);
  }

  // A WebSocket is not told why it was refused.
  async function checkKey() {
    const response = await fetch("./", { cache: "no-store" }).catch(() => null);
    if (response?.status !== 403) return;
    finished = true;
    onTrouble(await response.text());
  }

  // After a sleep, a phone's socket can look open long after the other end has dropped it.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  open();

  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    return socket.readyState === WebSocket.OPEN;
  };
}
