// Places the seats round the table, clockwise from the top, as large as they can be without touching.

import { find } from "./elements.js";
import { refit } from "./fit.js";

// In rem at full size, with room for a hat and a margin.
const SEAT = { width: 18, height: 7.6 };
// Two would be an ellipse, which brings seats in over the dice.
const SQUARENESS = 7;
const SAMPLES = 720;

/** A point on a rounded oblong, from -1 to 1 each way. */
function rim(turns) {
  const bend = (value) => Math.sign(value) * Math.abs(value) ** (2 / SQUARENESS);
  return [bend(Math.sin(turns * 2 * Math.PI)), -bend(Math.cos(turns * 2 * Math.PI))];
}

/** Seats are wide, so the way round is measured in seats: two that are one apart just miss each other. */
function wayRound(room, scale) {
  const reach = [room.width / (SEAT.width * scale) - 1, room.height / (SEAT.height * scale) - 1].map(
    (span) => span / 2,
  );
  const way = [{ point: rim(0), distance: 0 }];
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const point = rim(sample / SAMPLES);
    const last = way[sample - 1];
    const step = Math.max(...point.map((value, axis) => Math.abs(value - last.point[axis]) * reach[axis]));
    way.push({ point, distance: last.distance + step });
  }
  return { way, reach };
}

/** `first` is where the first seat is, in seats from the top. */
function spaceOut(count, room, scale, first) {
  const { way, reach } = wayRound(room, scale);
  const gap = way[SAMPLES].distance / count;
  return Array.from({ length: count }, (_, place) => {
    const wanted = ((place + first + count) % count) * gap;
    const after = Math.max(
      1,
      way.findIndex(({ distance }) => distance >= wanted),
    );
    const [from, to] = [way[after - 1], way[after]];
    const share = (wanted - from.distance) / (to.distance - from.distance);
    return reach.map((span, axis) => span * (from.point[axis] + share * (to.point[axis] - from.point[axis])));
  });
}

function touching(points) {
  return points.some(([x, y], place) => {
    const [nextX, nextY] = points[(place + 1) % points.length];
    return points.length > 1 && Math.abs(x - nextX) < 0.95 && Math.abs(y - nextY) < 0.9;
  });
}

function layOut(count, room) {
  // Two players face each other across the dice, and four take the corners.
  const starts = count === 2 || count === 4 ? [-0.5] : [0, -0.5];
  for (let scale = Math.min(0.95, room.width / SEAT.width / 4.1); ; scale -= 0.02) {
    const points = starts
      .map((first) => spaceOut(count, room, scale, first))
      .find((each) => scale < 0.3 || !touching(each));
    if (points) return { scale, points };
  }
}

/** How far the middle of the table must keep from the edges, in rem, to be clear of every seat. */
function stageMargins(points, room, scale) {
  const [width, height] = [SEAT.width * scale, SEAT.height * scale];
  const top = height + 0.3;
  const beside = points.filter(([, y]) => (Math.abs(y) - 0.4) * height < room.height / 2 - top);
  return { top, side: Math.max(width, ...beside.map(([x]) => room.width / 2 - (Math.abs(x) - 0.5) * width)) };
}

const circle = find("#circle");
let laidOutFor;

/** The places change only with the number of seats and the room that there is for them. */
export function arrange() {
  const seats = [...find("#seats").children];
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const room = { width: circle.clientWidth / rem, height: circle.clientHeight / rem };
  const terms = JSON.stringify([seats.length, room]);
  if (terms === laidOutFor) return;
  laidOutFor = terms;
  // The view is hidden, or it is a phone's, where the seats are a list.
  if (!room.width) return;
  const { scale, points } = layOut(seats.length, room);
  const { top, side } = stageMargins(points, room, scale);
  circle.style.setProperty("--scale", scale);
  circle.style.setProperty("--stage-top", `${top}rem`);
  circle.style.setProperty("--stage-side", `${side}rem`);
  points.forEach(([x, y], place) => {
    seats[place].style.setProperty("--x", `${x * SEAT.width}em`);
    seats[place].style.setProperty("--y", `${y * SEAT.height}em`);
  });
  refit(circle.parentElement);
}

new ResizeObserver(arrange).observe(circle);
