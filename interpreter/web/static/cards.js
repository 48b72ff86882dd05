// Draws cards and dice.
import { el, spoken } from "./common.js";

const SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const HUES = [218, 355, 30, 275, 185];
const backs = [];

export const shown = (value) => (value === true ? "yes" : value === false ? "no" : spoken(value));

// What is printed on a piece, with the present values in place of those that have changed.
function facts(piece) {
  const present = Object.entries(piece.now ?? {}).map(([name, { text }]) =>
    [name, { heading: piece.printed[name]?.heading ?? spoken(name), text, now: true }]);
  return Object.values({ ...piece.printed, ...Object.fromEntries(present) });
}

function face(piece) {
  const letters = [...piece.label];
  const stats = facts(piece).map(({ heading, text, now }) =>
    el(now ? "span.stat.now" : "span.stat", {}, el("span", {}, heading), el("b", {}, text)));
  // A label with capitals of its own is left as it was typed.
  const name = (words) => el(words === words.toLowerCase() ? "span.name.lower" : "span.name", {}, words);
  const plain = !stats.length && !piece.text;
  if (plain && letters.length <= 3) {
    const symbol = /[\p{L}\p{N}]/u.test(letters.at(-1)) ? piece.label : letters.at(-1);
    return ["", el("span.corner", {}, piece.label), el("span.pip", {}, symbol)];
  }
  const numbered = plain && piece.label.match(/^(.*) (\d{1,3})$/);
  if (numbered) return ["wordy", name(numbered[1]), el("span.pip", {}, numbered[2])];
  const text = piece.text && el("span.text", {}, piece.text);
  return ["wordy", name(piece.label), text, stats.length > 0 && el("span.stats", {}, stats)];
}

// With `onclick`, the card is a button and is marked as a legal choice.
export function card(piece, onclick) {
  const tag = onclick ? "button.card.legal" : "div.card";
  const properties = onclick ? { onclick } : { role: "img" };
  const state = [piece.status, piece.hint].filter(Boolean).join("; ");
  const badge = state && el("span.state", {}, state);
  if (piece.face !== undefined) {
    const ariaLabel = [`die showing ${piece.label}`, state].filter(Boolean).join(", ");
    return el(`${tag}.holder`, { ...properties, ariaLabel }, die(piece.face), badge);
  }
  if (piece.back !== undefined) {
    if (!backs.includes(piece.back)) backs.push(piece.back);
    const node = el(`${tag}.back`, { ...properties, ariaLabel: [`hidden ${piece.back}`, state].filter(Boolean).join(", ") }, badge);
    node.style.setProperty("--hue", HUES[backs.indexOf(piece.back) % HUES.length]);
    return node;
  }
  const [style, ...parts] = face(piece);
  const values = facts(piece).map(({ heading, text }) => `${heading} ${text}`);
  const words = [piece.label, ...values, piece.text, state].filter(Boolean).join(", ");
  return el(`${tag}.${style}.${piece.colour}`, { ...properties, ariaLabel: words, title: words }, parts, badge);
}

export function die(value) {
  if (value === null) return el("span.die.covered", { role: "img", ariaLabel: "hidden die" }, "?");
  const spots = Number.isInteger(value) && SPOTS[value - 1];
  if (!spots) return el(typeof value === "number" ? "span.die" : "span.die.word", {}, shown(value));
  const cells = Array.from({ length: 9 }, (_, n) => el(spots.includes(n) ? "i.spot" : "i"));
  return el("span.die.spots", { role: "img", ariaLabel: `die showing ${value}` }, cells);
}
