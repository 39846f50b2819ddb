// The evening so far: a chart of the totals over time, where they stand, the honours and the regulars.

import { colourOf, draw, find, make, named, unitFor } from "./elements.js";

// Beyond this many, lines cannot be told apart, so the rest are drawn faintly.
const NAMED_LINES = 8;
// The room for each name on the chart, in hundredths of its height. The name is fitted into that.
const LABEL_GAP = 13;
// With more players, the totals need the whole height of a large screen.
const CROWD = 6;

const duration = (seconds) => (seconds < 90 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`);

const PARTS = {
  honours: make("ol.honours", { "aria-label": "Honours" }),
  chart: make("section.card.chart"),
  totals: make("section.card.totals"),
  regulars: make("section.card.regulars"),
};

/** Each part is redrawn by itself, so that news of another does not reveal the honours again. */
export function showEvening({ tallies, seconds, honours, over, regulars }) {
  const players = tallies.map((tally) => ({ ...tally, colour: colourOf(tally.id) }));
  players.sort((one, other) => other.drinks - one.drinks);
  const summary = find("#summary");
  if (!PARTS.chart.isConnected) summary.append(...Object.values(PARTS));
  summary.classList.toggle("finale", over);
  summary.classList.toggle("crowd", players.length > CROWD);
  find("#summary .empty").hidden = players.length + regulars.rows.length > 0;
  fill(PARTS.honours, honours, over, () => honours.map((honour, place) => drawHonour(honour, place, over)));
  fill(PARTS.chart, players, seconds, () => [make("h2", {}, "Totals over time"), drawChart(players, seconds)]);
  fill(PARTS.totals, players, null, () => [make("h2", {}, "Totals"), drawTotals(players)]);
  fill(PARTS.regulars, regulars.rows, null, () => [make("h2", {}, "All time"), drawRegulars(regulars)]);
}

function fill(part, items, more, children) {
  part.hidden = !items.length;
  draw(part, [items, more], () => items.length > 0 && children());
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
      make(
        "div.end",
        { "--down": `${heights[rank]}%`, "--room": `${LABEL_GAP}%`, "--colour": colour, "data-fit": "0.4" },
        make("p", { dir: "auto" }, player),
      ),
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

/** Once it has been revealed it stays so, though the view is left and opened again. */
function drawHonour({ title, who, why }, place, over) {
  const onanimationend = ({ animationName }) => animationName === "reveal" && card.classList.remove("unrevealed");
  const card = make(
    over ? "li.card.unrevealed" : "li.card",
    { "--place": place, onanimationend },
    make("h2", {}, title),
    make(
      "div",
      { "data-fit": "0.4" },
      over && make("img", { src: "trophy.svg", alt: "" }),
      make("p.holders", {}, named(who)),
      make("p.why", {}, why),
    ),
  );
  return card;
}

function drawRegulars({ columns, rows }) {
  const fields = Object.keys(columns);
  const cell = (row, field) =>
    field === "player" ? make("th", { scope: "row" }, named(row[field])) : make("td", {}, row[field]);
  const head = make(
    "tr",
    {},
    fields.map((field) => make("th", { scope: "col" }, columns[field])),
  );
  const body = rows.map((row) =>
    make(
      "tr",
      {},
      fields.map((field) => cell(row, field)),
    ),
  );
  return make(
    "div",
    { tabindex: 0, "data-fit": "0.5" },
    make("table", {}, make("thead", {}, head), make("tbody", {}, body)),
  );
}
