// No text is ever cut. A box marked `data-fit` gets the largest --fit, up to 1, at which all of it shows, and its
// style sheet sizes the text by that. The attribute's value, if any, is the least that is still worth reading.

const LEAST = 0.55;
const HALVINGS = 5;
const TURN_MS = 7000;

const stale = new Set();
/** Each box's size when it was last fitted. What is round it can change that afterwards, as a scroll bar does. */
const fittedAt = new WeakMap();
const sizeOf = (box) => `${box.offsetWidth} ${box.offsetHeight}`;
const resizes = new ResizeObserver((entries) => {
  const changed = entries.map(({ target }) => target).filter((box) => fittedAt.get(box) !== sizeOf(box));
  requestAnimationFrame(() => changed.forEach((box) => refit(box)));
});

/** Fit the boxes in and around an element, once the page has finished changing and before it is painted. */
export function refit(element = document.body) {
  if (!stale.size) Promise.resolve().then(fitStale);
  for (const box of [element.closest("[data-fit]"), ...element.querySelectorAll("[data-fit]")]) stale.add(box);
}

function fitStale() {
  for (const box of [...stale].filter((box) => box && box.clientWidth)) {
    fit(box);
    fittedAt.set(box, sizeOf(box));
    resizes.observe(box);
  }
  stale.clear();
}

function fit(box) {
  const fitsAt = (size) => {
    box.style.setProperty("--fit", size);
    return !tooTall(box) && ![box, ...box.querySelectorAll("p, li")].some(tooWide);
  };
  box.classList.remove("squeezed");
  if (fitsAt(1)) return;
  let [small, large] = [Number(box.dataset.fit) || LEAST, 1];
  // Breaking a word in two is the last resort.
  if (!fitsAt(small)) box.classList.add("squeezed");
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (small + large) / 2;
    if (fitsAt(middle)) small = middle;
    else large = middle;
  }
  fitsAt(small);
}

// Sizes are rounded to whole pixels, so one may be lost. An inline element has no width of its own to overflow.
const tooTall = (element) => element.scrollHeight > element.clientHeight + 1;
const tooWide = (element) => element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;

/** Nobody can scroll a television, so what is too long even in small print turns its own pages. */
function turnPages() {
  for (const box of document.querySelectorAll(".squeezed:not(:hover):not(:focus)")) {
    const atEnd =
      box.scrollTop + box.clientHeight >= box.scrollHeight - 1 &&
      box.scrollLeft + box.clientWidth >= box.scrollWidth - 1;
    if (atEnd) box.scrollTo(0, 0);
    else box.scrollBy(0.75 * box.clientWidth, 0.75 * box.clientHeight);
  }
}

setInterval(turnPages, TURN_MS);
addEventListener("resize", () => refit());
document.fonts.addEventListener("loadingdone", () => refit());
