// Everything on the page that is cut off, spills out of its box or is too small, measured from the laid-out text.
(smallest) => {
  const BOXES = ".seat, button, summary, #stage, #me, .card, header, footer, #answer, #alerts p";
  const misfits = new Set();
  const shown = (element) => element.checkVisibility() && !element.closest(".unseen, .tags, .owes, select, h1");
  const across = (inner, outer) => inner.left >= outer.left - 1.5 && inner.right <= outer.right + 1.5;
  const down = (inner, outer) => inner.top >= outer.top - 2.5 && inner.bottom <= outer.bottom + 2.5;
  const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  // A finger or a mouse can scroll these. Nothing else may need it.
  const scrollers = matchMedia(document.querySelector("#phone-style").media).matches
    ? "main"
    : "body:not(.watching) #side, #more-view, #settle-view, #seat-view";

  function check(lines, element) {
    if (new Set(lines.map(({ top }) => Math.round(top / 6))).size > 1) return "is broken in two";
    if (parseFloat(getComputedStyle(element).fontSize) < smallest) return `is ${getComputedStyle(element).fontSize}`;
    let scrolls = false;
    for (let box = element; box; box = box.parentElement) {
      scrolls ||= box.matches(scrollers);
      const style = getComputedStyle(box);
      if (style.display === "contents" || (style.overflow === "visible" && !box.matches(BOXES))) continue;
      const edges = box.getBoundingClientRect();
      if (!across(lines[0], edges) || !(scrolls || down(lines[0], edges))) return `overflows ${box.id || box.className}`;
    }
    if (!across(lines[0], window) || !(scrolls || down(lines[0], window))) return "is off the screen";
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (!shown(text.parentElement)) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()].filter(({ width }) => width);
      const fault = lines.length && check(lines, text.parentElement);
      if (fault) misfits.add(`"${word}" in ${text.parentElement.closest("[id]").id} ${fault}`);
    }
  }

  const [seats, middle] = [".seat", "#stage p, #stage li, #stage .die, header, #laws"].map((selector) =>
    [...document.querySelectorAll(selector)].filter(shown),
  );
  for (const seat of seats) {
    for (const other of [...seats, ...middle].filter((other) => other !== seat)) {
      const [one, two] = [seat.getBoundingClientRect(), other.getBoundingClientRect()];
      const touch = one.left < two.right && two.left < one.right && one.top < two.bottom && two.top < one.bottom;
      if (touch) misfits.add(`the seat "${seat.textContent}" touches "${other.textContent}"`);
    }
  }

  // The linter cannot see this, as it depends on two rules at once.
  for (const element of document.querySelectorAll("body *")) {
    const { display, gap } = getComputedStyle(element);
    if (display.includes("flex") && gap !== "normal") misfits.add(`Chromium 76 has no gap for ${element.outerHTML}`);
  }
  return [...misfits];
};
