// Where things go, in pixels. A box is {x, y, width, height}; a card's spot is its centre and width.

export const TALL = 1.73; // A card's height, in widths.
const INDEX = 0.37; // The part of a card's width that holds its index.
const ROW = 0.5; // The part of a card's height that shows above the next row.
const HEADROOM = 0.17; // The room above the hand for a raised card, in heights.
const FINGER = 46;

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** Lay `count` cards in one to four rows, as large and as easy to tap as the box allows. */
export function hand(count, box, { captions }) {
  const room = box.width - (box.width > 600 ? 56 : 10);
  const plans = [1, 2, 3, 4].map(rows => {
    const length = Math.ceil(count / rows);
    const width = Math.min(
      (box.height - (box.width > 600 ? 16 : 6)) / (1 + HEADROOM + (rows - 1) * ROW) / TALL,
      room / (1 + INDEX * (length - 1)),
      Math.max(76, box.width / 8),
    );
    const step = Math.min(width * 0.72, (room - width) / Math.max(length - 1, 1));
    return { rows, length, width, step, merit: width ** 2 * Math.min(step, FINGER) };
  });
  const best = plans.reduce((found, plan) => (plan.merit > found.merit ? plan : found));
  // A second row would hide the captions, which are on the lower half of a card.
  const { rows, length, width, step } = captions && plans[0].width >= 50 ? plans[0] : best;
  const height = width * TALL;
  const top = box.y + (box.height - height * (1 - HEADROOM + (rows - 1) * ROW)) / 2 - 3;
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / length);
    const inRow = Math.min(length, count - row * length);
    const offset = (index % length) - (inRow - 1) / 2;
    const bend = rows === 1 && box.width > 600 ? (offset * step) / (room / 2) : 0;
    const x = box.x + box.width / 2 + offset * step;
    const y = top + height * (0.5 + row * ROW) + (box.width > 600 ? 12 * bend ** 2 - 8 : 0);
    const shows = index % length === inRow - 1 ? width : step;
    const strip = { left: x - width / 2, top: y - height / 2, width: shows, height: row < rows - 1 ? height * ROW : height };
    return { x, y, width, turn: 4 * bend, strip, covers: row > 0 };
  });
}

/**
 * Seat the players counter-clockwise from the bottom. Each gets the `edge` that he sits at, the top
 * middle of his plate, the spot of his card in the trick, and the box for his hand if it lies open.
 */
export function ring(players, box, plate, { openHands }) {
  const perSide = players > 6 ? 2 : 1;
  const across = players - 1 - 2 * perSide;
  const roomy = box.width > 600;
  const margin = plate.width / 2 + (roomy ? 18 : 3);
  // On a phone the side seats keep high, above the buttons.
  const heights = perSide === 2 ? [0.54, 0.25] : [[0.08, roomy ? 0.3 : 0.08, roomy ? 0.36 : 0.12, 0.3][across]];
  const side = (edge, x) => heights.map(part => ({ edge, x, y: box.y + part * box.height }));
  const low = box.height < 240; // On a phone that lies on its side, the trick takes the whole height.
  const gap = Math.min(box.width / (across + (across === 2 ? 1.8 : 0.9)), 300);
  const seats = [
    { edge: "own", x: box.x + (roomy ? 22 : 16), y: box.y + box.height - 3 },
    ...side("right", box.x + box.width - margin),
    ...Array.from({ length: across }, (_, n) => ({
      edge: "top",
      x: box.x + box.width / 2 + ((across - 1) / 2 - n) * gap - (low && across === 1 ? box.width / 4 : 0),
      y: box.y + 6,
    })),
    ...side("left", box.x + margin).reverse(),
  ];
  const band = openHands && !roomy ? 56 : 0; // On a phone, open hands lie in a band under the plates.
  const top = box.y + (low || !(across || band) ? 8 : plate.height + 10 + band + (band && 12));
  const inner = { width: box.width - 2 * margin - plate.width - 6, height: box.y + box.height - 8 - top };
  const centre = { x: box.x + box.width / 2, y: top + inner.height / 2 };
  const [wide, high] = players <= 4 ? [1.08, 0.53] : roomy ? [0.34 * players, 0.6] : players <= 6 ? [1.3, 0.75] : [1.6, 0.95];
  const width = Math.min(inner.width / (2 * wide + 1), inner.height / (2 * high + 1) / TALL, 120);
  const spread = clamp(wide, (inner.width / width - 1) / 2, wide * 1.3);
  seats.forEach((seat, index) => {
    const angle = (2 * Math.PI * index) / players;
    const [right, down] = [Math.sin(angle), Math.cos(angle)];
    const spot = { x: centre.x + right * spread * width, y: centre.y + down * high * width * TALL, width };
    // A card lies over those to its left and above it, so that every index shows.
    seat.card = { ...spot, turn: 3 * right, z: Math.round(20 + 6 * right + 4 * down) };
    seat.pile = index ? { x: seat.x, y: seat.y + plate.height / 4, width: 16 } : { x: seat.x + 20, y: seat.y - 20, width: 16 };
    const length = roomy ? Math.min(box.width / 4, 260) : box.width / (players - 1) - 6;
    const beside = roomy && seat.edge === "top";
    const x = beside ? seat.x + plate.width / 2 : clamp(box.x + 3, seat.x - length / 2, box.x + box.width - length - 3);
    const y = band ? top - band - 2 : seat.y + (beside ? 0 : plate.height + 8);
    seat.open = { x, y, width: length, height: band || plate.height };
  });
  return { seats, middle: { x: centre.x - inner.width / 2, y: top, ...inner } };
}

/** Lay `count` cards in a row in the middle of the box, overlapping only if they must. */
export function row(count, box, widest) {
  const width = Math.min(widest, box.height / TALL, box.width / (1 + INDEX * (count - 1)));
  const step = Math.min(width * 1.06, (box.width - width) / Math.max(count - 1, 1));
  return Array.from({ length: count }, (_, index) => ({
    x: box.x + box.width / 2 + (index - (count - 1) / 2) * step,
    y: box.y + box.height / 2,
    width,
  }));
}

/** Give each player a lane for his stacks, the first player's at the bottom. `counts` are by seat. */
export function lanes(counts, box, plate) {
  const left = box.x + plate.width + 12;
  const room = box.x + box.width - left - 8;
  const [pitch, drop] = [1.2, TALL + 0.14];
  const lines = (count, width) => Math.max(1, Math.ceil(count / Math.floor(room / (width * pitch))));
  const needs = width => counts.map(count => Math.max(lines(count, width) * width * drop + 8, Math.min(plate.height, box.height / counts.length)));
  const sum = numbers => numbers.reduce((total, each) => total + each);
  let width = 84;
  while (width > 16 && sum(needs(width)) > box.height + 0.5) width -= 1;
  const spare = (box.height - sum(needs(width))) / counts.length;
  const heights = needs(width).map(height => height + spare);
  const perLine = Math.floor(room / (width * pitch));
  return counts.map((count, seat) => {
    const top = box.y + (seat ? sum([0, ...heights.slice(1, seat)]) : box.height - heights[0]);
    const [x, y] = [box.x + plate.width / 2 + 7, top + heights[seat] / 2];
    const stacks = Array.from({ length: count }, (_, index) => ({
      x: left + width * (0.5 + pitch * (index % perLine)),
      y: y + (Math.floor(index / perLine) - (lines(count, width) - 1) / 2) * width * drop,
      width,
    }));
    return { edge: "lane", x, y, top, height: heights[seat], stacks, pile: { x, y, width: 16 } };
  });
}
