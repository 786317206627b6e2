// Which of the things that are on the pad at once are drawing, and which are a resting hand.
// Distances are in the pad's own units, of which it is 600 across. A fingertip's line is told from a resting hand by
// what it does, since many devices report the same width for both.

// Tablets report a fingertip as up to about 65 px wide.
const PALM_WIDTH_PX = 90;
// What goes further than this is a line, and not a dot or a tremble.
const LINE_UNITS = 15;
// A hand may slide this far as it comes to rest.
const SLIDE_UNITS = 120;
// A finger that makes a dot lifts sooner than this, unless it goes round and round to fill it in.
const DOT_MS = 1000;
const FILLED_DOT_UNITS = 60;

/** @param {Point} point */
const timeOf = (point) => point[2];
/** @param {Contact} contact */
const landing = (contact) => timeOf(contact.points[0]);
/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
/** @param {Point[]} points */
const reach = (points) => points.reduce((furthest, point) => Math.max(furthest, distance(point, points[0])), 0);
/** @param {Point[]} points */
const pathLength = (points) => points.slice(1).reduce((sum, point, index) => sum + distance(point, points[index]), 0);
/** @param {Contact} contact */
const isTouch = (contact) => contact?.device === "touch";
/** @param {PointerEvent} event */
const isPalm = (event) => event.pointerType === "touch" && event.width > PALM_WIDTH_PX;
/** @param {Contact} contact */
const isLine = (contact) => reach(contact.points) > LINE_UNITS;

/**
 * How far `contact` has gone since `other` was down too.
 * @param {Contact} contact
 * @param {Contact} other
 */
function reachBeside(contact, other) {
  const start = contact.points.findLastIndex((point) => timeOf(point) <= landing(other));
  return reach(contact.points.slice(Math.max(start, 0)));
}

/**
 * Whether `contact` has drawn a line beside which `other` can only be part of the hand.
 * @param {Contact} contact
 * @param {Contact} other
 */
function outdraws(contact, other) {
  if (!isTouch(other) || reachBeside(contact, other) <= LINE_UNITS) return false;
  if (!isTouch(contact)) return true;
  // Of two fingers that move together, the first is the one that draws.
  const lead = reachBeside(contact, other) - reachBeside(other, contact);
  return contact.order < other.order ? lead >= -LINE_UNITS : lead > LINE_UNITS;
}

/**
 * What an outdrawn touch had drawn before `winner` landed: nothing, if that was only a hand coming to rest.
 * @param {Contact} touch
 * @param {Contact} winner
 */
function inkBefore(touch, winner) {
  const points = touch.points.filter((point) => timeOf(point) <= landing(winner));
  return reach(points) > SLIDE_UNITS ? points : [];
}

/**
 * Whether a touch that drew no line was meant as a dot. After a pen's stroke it is the hand that holds the pen.
 * @param {Contact} touch
 * @param {Stroke} [lastStroke]
 */
function isDot(touch, lastStroke) {
  const isBrief = timeOf(touch.points.at(-1)) - landing(touch) < DOT_MS;
  return lastStroke?.device !== "pen" && (isBrief || pathLength(touch.points) > FILLED_DOT_UNITS);
}

/**
 * The points of `contact` that are ink, among all the `contacts` that are down with it.
 * @param {Contact} contact
 * @param {Contact[]} contacts
 * @param {Stroke} [lastStroke]
 */
function inkOf(contact, contacts, lastStroke) {
  const winner = contacts.find((other) => other !== contact && outdraws(other, contact));
  if (winner) return inkBefore(contact, winner);
  return !isTouch(contact) || isLine(contact) || isDot(contact, lastStroke) ? contact.points : [];
}

/**
 * The one that the canvas follows: a pen, or else a finger that is drawing, or else the last to land.
 * @param {Contact[]} contacts
 */
function leader(contacts) {
  const drawing = contacts.filter((contact) => !contacts.some((other) => other !== contact && outdraws(other, contact)));
  return drawing.find((contact) => !isTouch(contact)) ?? drawing.find(isLine) ?? drawing.at(-1) ?? null;
}

