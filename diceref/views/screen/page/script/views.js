// Which view is open. It is kept in the address, so that Back and reloading work.

import { find, findAll } from "./elements.js";
import { refit } from "./fit.js";
import { holdUnderFinger } from "./guard.js";

export const isPhone = () => matchMedia(find("#phone-style").media).matches;

export function goTo(view) {
  if (find(`[data-view=${view}]`).hidden) location.hash = view;
  showView();
}

export function showView() {
  const views = findAll("[data-view]");
  const chosen = views.find((view) => location.hash === `#${view.dataset.view}`) || views[0];
  if (chosen.hidden) find("main").scrollTop = 0;
  for (const view of views) view.hidden = view !== chosen;
  for (const link of findAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${chosen.dataset.view}` && "page");
  }
  refit(chosen);
  holdUnderFinger();
}

/** On a large screen the moves can be put away, for a room that only looks. */
export function openRemote(open) {
  find("#remote-switch").setAttribute("aria-expanded", open);
  document.body.classList.toggle("watching", !open);
  refit();
}

find("#remote-switch").onclick = () => {
  openRemote(document.body.classList.contains("watching"));
  goTo("table");
};
addEventListener("hashchange", showView);
