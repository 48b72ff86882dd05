// Draws the table from a view. It knows no game: zones and variables say what there is.
import { card, die } from "./cards.js";
import { el, spoken } from "./common.js";

const PILE_SHOWN = 4;
const BACKS_SHOWN = 13;
const CARDS_SHOWN = 200;
// Of more numbered zones than this, the empty ones are left out.
const GAPS_SHOWN = 10;
const spread = new Set();
let before = null;

export const number = (value) => String(Math.round(value * 100) / 100);

// Whether a part of a move is this piece, or one just like it.
export const standsFor = (part, piece, place) =>
  part.place === place || (part.piece !== undefined && part.piece === piece.name && part.face === piece.face && part.status === (piece.status ?? ""));

// `choosing` says which options each card stands for, and takes the click on it.
export function drawFelt(view, kinds, choosing, redraw) {
  const present = new Set();

  function zoneNode(zone, index) {
    const options = zone.pieces.map((piece, place) => choosing.optionsAt(index, piece, place));
    const inPlay = options.some((found) => found.length);
    const allHidden = zone.pieces.every((piece) => piece.back !== undefined);
    const folds = zone.layout === "pile" && !zone.piles.length && !allHidden && !inPlay && zone.pieces.length > 1;
    const folded = folds && !spread.has(zone.key);
    const backs = zone.pieces.filter((piece) => piece.back !== undefined).length;
    // In a hand, the hidden cards come last.
    const stackable = zone.layout === "hand" || (allHidden && zone.layout !== "grid");
    const stacked = !inPlay && !zone.pieces.some((piece) => piece.hint) && stackable && backs > (zone.layout === "pile" ? 1 : zone.in_middle ? 4 : 2);
    const wordy = zone.pieces.at(-1)?.label?.length > 3;
    const most = folded ? (wordy ? 1 : PILE_SHOWN) : !(stacked && allHidden) ? CARDS_SHOWN : zone.layout === "pile" ? 3 : BACKS_SHOWN;
    const taken = choosing.takenIn(index);
    // Of each pile, the top is drawn, and any other that is a choice of its own.
    const ownChoice = (place, pile) => options[place].length > 0 && !pile.some((above) => above > place && options[above][0] === options[place][0]);
    const tops = zone.piles.length > 0 && new Set(zone.piles.flatMap((pile) => pile.filter((place) => place === pile.at(-1) || ownChoice(place, pile))));
    const cards = zone.pieces.map((piece, place) => {
      const identity = `${zone.key} ${piece.name}`;
      present.add(identity);
      const knownUnderBacks = piece.back === undefined && zone.pieces.at(-1).back !== undefined;
      const tooDeep = place < zone.pieces.length - most && !options[place].length && !(folded && knownUnderBacks);
      if (tops ? !tops.has(place) : tooDeep) return null;
      const picked = taken.findIndex((part) => standsFor(part, piece, place));
      if (picked >= 0) taken.splice(picked, 1);
      const node = card(piece, picked < 0 && options[place].length > 0 && (() => choosing.pick(options[place])));
      node.classList.toggle("chosen", picked >= 0);
      node.classList.toggle("fresh", Boolean(before && piece.name && !before.has(identity)));
      return node;
    });
    const style = zone.layout === "grid" ? "grid" : folded ? "fan" : "";
    const piles = zone.piles.map((pile) => el("div.pile", {}, pile.map((place) => cards[place]), `× ${pile.length}`));
    const laidOut = tops ? piles : stacked ? [cards.slice(0, -backs), el("div.stack", {}, cards.slice(-backs))] : cards;
    const row = el(`div.cards.${style}`, {}, cards.length ? laidOut : el("div.card.gap"));
    row.style.setProperty("--columns", Math.min(zone.columns, Math.max(cards.length, 1)));
    const toggle = () => {
      if (!spread.delete(zone.key)) spread.add(zone.key);
      redraw();
    };
    const count = (stacked || zone.layout === "pile") && cards.length > 0 && ` · ${cards.length} `;
    const button = folds && el("button.quiet", { onclick: toggle }, folded ? "spread" : "stack");
    const title = zone.in_middle && zone.owner !== null ? view.seats[zone.owner].name : zone.title;
    return el("div.zone", {}, el("h3", {}, title, count, Object.values(zone.state).map(({ text }) => ` · ${text}`), button), row);
  }

  function holdings(owner) {
    const few = (zone) => !zone.as_needed && view.zones.filter(({ name }) => name === zone.name).length <= GAPS_SHOWN;
    const keepsItsPlace = (zone) => zone.owner === null && zone.layout === "row" && few(zone);
    const zones = view.zones.map((zone, index) =>
      (zone.in_middle ? null : zone.owner) === owner && (zone.pieces.length > 0 || keepsItsPlace(zone) || Object.keys(zone.state).length > 0) && zoneNode(zone, index));
    const variables = [...view.variables, ...view.shown].filter((v) => v.owner === owner && !v.quiet && v.text !== "nothing" && v.value !== false);
    const diceZone = (title, dice) => el("div.zone", {}, el("h3", {}, title), el("div.dice", {}, dice));
    const dice = variables.filter((v) => v.dice).map((v) => diceZone(spoken(v.name), [v.value].flat().map(die)));
    const throws = view.rolls.map((roll) => el("span.throw", {}, die(roll.face), view.seats[roll.seat]?.name));
    const facts = variables.filter((v) => !v.dice).map((v) =>
      el("span.fact", {}, spoken(v.name), v.value !== true && [" ", el("b", {}, v.text)]));
    const rolled = owner === null && throws.length > 0 && diceZone("last rolls", throws);
    return [el("div.holdings", {}, zones, dice, rolled), facts.length > 0 && el("div.facts", {}, facts)];
  }

  function seatNode(seat) {
    const { name, team, score, points, dummy, out } = view.seats[seat];
    const partners = team.filter((other) => other !== seat).map((other) => view.seats[other].name);
    const role = seat === view.seat ? "you" : dummy ? "dummy" : kinds[seat] === "human" ? "" : "bot";
    const notes = [role, partners.length > 0 && `with ${partners.join(", ")}`, seat === view.actor && "to play", out && "out"];
    const total = Object.keys(points).length > 0 && el("span.total", { title: "score" }, number(score));
    const heading = el("h2", {}, name, el("small", {}, notes.filter(Boolean).join(" · ")), total);
    const node = el("section.seat", {}, heading, holdings(seat));
    node.classList.toggle("own", seat === view.seat);
    node.classList.toggle("acting", seat === view.actor);
    node.classList.toggle("winner", view.winners.includes(seat));
    return node;
  }

  const clockwise = view.seats.map((_, step) => ((view.seat ?? -1) + 1 + step) % view.seats.length);
  const nodes = [
    el("div.rivals", {}, clockwise.filter((seat) => seat !== view.seat).map(seatNode)),
    el("section.middle", { ariaLabel: "The middle of the table" }, holdings(null)),
    view.seat === null ? el("div") : seatNode(view.seat),
  ];
  before = present;
  return nodes;
}

// Shrinks the cards until the whole table is in sight, as far as they stay readable.
export function fitFelt(felt) {
  for (const zoom of [1.15, 1, 0.9, 0.8, 0.72, 0.65]) {
    felt.style.setProperty("--zoom", zoom);
    if (felt.scrollHeight <= felt.clientHeight) return;
  }
}

export function drawScores(view) {
  const sources = Object.keys(view.seats[0].points);
  if (!sources.length) return el("p.note", {}, view.wins_by_rule ? "This game is not won on points." : "Scores are secret until the end.");
  const row = (title, value) => el("tr", {}, el("td", {}, title), view.seats.map((seat) => el("td", {}, number(value(seat)))));
  return el("table", {},
    el("tr", {}, el("th", {}, view.lowest_wins && "lowest wins"), view.seats.map((seat) => el("th", {}, seat.name))),
    sources.map((source) => row(spoken(source), (seat) => seat.points[source])),
    row(view.seats[0].team.length > 1 ? "team total" : "total", (seat) => seat.score));
}
