// The evening so far: a chart of the totals over time, where they stand, and the honours.

import { colourOf, draw, find, make, named, unitFor } from "./elements.js";

// Beyond this many, lines cannot be told apart, so the rest are drawn faintly.
const NAMED_LINES = 8;
// The least gap between two names on the chart, in hundredths of its height.
const LABEL_GAP = 8;

const duration = (seconds) => (seconds < 90 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`);

export function showEvening(evening) {
  const players = evening.tallies.map((tally) => ({ ...tally, colour: colourOf(tally.id) }));
  players.sort((one, other) => other.drinks - one.drinks);
  draw(find("#summary"), evening, () => [
    make("section.card.chart", {}, make("h2", {}, "Totals over time"), drawChart(players, evening.seconds)),
    make("section.card.totals", {}, make("h2", {}, "Totals"), drawTotals(players)),
    make(
      "div.honours",
      {},
      Object.entries(evening.figures).map((honour) => drawHonour(players, honour)),
    ),
  ]);
}

function drawChart(players, seconds) {
  const top = Math.max(4, Math.ceil(players[0].drinks / 4) * 4);
  const across = (time) => (100 * time) / (seconds || 1);
  const down = (drinks) => 100 - (100 * drinks) / top;
  const lines = players.map(({ drinks_over_time: steps, colour }, rank) => {
    const d = `M0 100${steps.map(([time, total]) => `H${across(time)}V${down(total)}`).join("")}H102`;
    return make(rank < NAMED_LINES ? "svg:path" : "svg:path.faint", { d, "--colour": colour });
  });
  const leaders = players.slice(0, NAMED_LINES);
  const heights = spread(leaders.map(({ drinks }) => down(drinks)));
  const leads = leaders.map(({ drinks, colour }, rank) =>
    make("svg:path.lead", { d: `M102 ${down(drinks)}L106 ${heights[rank]}`, "--colour": colour }),
  );
  return make(
    "div.plot",
    { role: "img", "aria-label": `Each player's total over ${duration(seconds)} of play` },
    [0, 1, 2, 3, 4].map((tick) => make("span.tick", { "--down": `${100 - 25 * tick}%` }, (top * tick) / 4)),
    make("svg:svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, leads, lines.reverse()),
    leaders.map(({ player, colour }, rank) =>
      make("div.end", { "--down": `${heights[rank]}%`, "--colour": colour, "data-fit": "0.4" }, make("p", {}, player)),
    ),
    make(
      "span.times",
      {},
      [0, 0.5, 1].map((share) => make("span", {}, share ? duration(seconds * share) : "Start")),
    ),
  );
}

/** Push labels apart: down from the top, and then back up from the bottom. */
function spread(heights) {
  for (let at = 1; at < heights.length; at++) heights[at] = Math.max(heights[at], heights[at - 1] + LABEL_GAP);
  return heights.map((height, at) => Math.min(height, 100 - LABEL_GAP * (heights.length - 1 - at)));
}

function drawTotals(players) {
  const rows = players.map(({ player, drinks, unit, colour }) =>
    make(
      "li",
      { "--colour": colour, "--share": drinks / (players[0].drinks || 1) },
      named(player),
      " ",
      make("b", {}, drinks, make("small", {}, ` ${unitFor(drinks, unit)}`)),
    ),
  );
  return make("ol", { tabindex: 0, "data-fit": "0.5" }, rows);
}

function drawHonour(players, [figure, { honour: title }]) {
  const format = figure.endsWith("_seconds") ? duration : String;
  const best = Math.max(...players.map((player) => player.figures[figure]));
  const names = players.filter((player) => player.figures[figure] === best).map(({ player }) => player);
  const holders = make("p", { "data-fit": "0.4" }, named(names.join(", ")), " ", make("b", {}, format(best)));
  return best > 0 && make("section.card", {}, make("h2", {}, title), holders);
}
