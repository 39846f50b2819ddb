// Places the seats round the table, clockwise from the top, as large as they can be without touching.

import { find } from "./elements.js";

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

const circle = find("#circle");
let places = [];

/** Seats are drawn afresh at each move, but their places change only with their number and the window. */
export function arrange() {
  const seats = [...find("#seats").children];
  if (seats.length !== places.length) return rearrange();
  places.forEach(([x, y], place) => {
    seats[place].style.setProperty("--x", `${x * SEAT.width}em`);
    seats[place].style.setProperty("--y", `${y * SEAT.height}em`);
  });
}

function rearrange() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const room = { width: circle.clientWidth / rem, height: circle.clientHeight / rem };
  if (!room.width) return;
  const layout = layOut(find("#seats").children.length, room);
  circle.style.setProperty("--scale", layout.scale);
  places = layout.points;
  arrange();
}

new ResizeObserver(rearrange).observe(circle);
