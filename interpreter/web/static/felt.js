// Lays out the table: rivals above, the middle, and one's own seat. Zones say what there is.
import { el, fill, keepingFocus, number } from "./common.js";
import { die, drawPieces } from "./zones.js";

// Of more numbered zones than this, the empty ones are left out.
const GAPS_SHOWN = 10;
const MOST_IN_A_ROW = 15;
// In pixels: on a phone, and where there is room for larger type.
const NARROWEST_SEAT = 108;
const NARROWEST_LARGE_SEAT = 150;
const SMALLEST = 0.5;
const LARGEST = 1.35;

// `around` is what a table does not say: who is awaited, what is on offer, and any scene.
export function drawFelt(felt, table, designs, around) {
  const { kinds, awaited = [], offered = new Set(), scene = {}, gains = [], taker = null } = around;
  const offeredZones = new Set([...offered].map((name) => parseInt(name)));
  const namesakes = (zone) => table.zones.filter((other) => other.name === zone.name && other.owner === zone.owner);
  const clockwise = table.seats.map((_, step) => ((table.seat ?? -1) + 1 + step) % table.seats.length);
  const firstLike = (zone) => table.zones.find((other) => other.layout === zone.layout && other.owner === zone.owner);
  const lastMiddleZone = (seat) => table.zones.findLast((zone) => zone.in_middle && zone.owner === seat);

  // Dice lie by their owner's cards in the middle, if there is such a place.
  function diceOf(seat) {
    const row = (scene.rankings ?? []).flat().findLast((one) => one.seat === seat);
    const sum = row && el("div.sum", {}, row.die !== null && die(designs[row.die]), el("span", {}, row.sum),
      row.ties.length > 0 && el("span.ties", {}, "tie:", row.ties.map((tie) => die(designs[tie]))));
    const rolls = table.rolls.filter((roll) => roll.seat === seat).map((roll) => die(designs[roll.die]));
    return [sum, rolls.length > 0 && el("div.sum", {}, rolls)];
  }

  function zoneNode(zone) {
    const index = table.zones.indexOf(zone);
    const owner = table.seats[zone.owner]?.name;
    const isCompact = zone.owner !== null && !zone.in_middle && (zone.owner !== table.seat || zone.layout !== "hand");
    const where = owner ? `${owner}'s ${zone.title}` : zone.title;
    const pieces = drawPieces(zone, index, designs, { offered, isCompact, where });
    const count = zone.layout === "pile" && zone.pieces.length > 0 && el("b", {}, zone.pieces.length);
    const title = [zone.in_middle && owner ? (zone.owner === table.seat ? "you" : owner) : zone.title, ...zone.state].join(" · ");
    const opens = zone.pieces.some((piece) => !designs[piece].hidden);
    const label = opens
      ? el("button.label", { ariaLabel: `Look through ${where}`, tabIndex: zone.layout === "pile" ? 0 : -1, data: { name: `look ${index}`, look: index } }, title, count)
      : el("div.label", {}, title, count);
    const shapes = new Set(zone.pieces.map((piece) => designs[piece].shape));
    const style = shapes.has("line") ? "sheet" : zone.piles.length ? "piles" : zone.layout;
    const node = el(`div.zone.${style}`, { data: { zone: index } }, label, pieces, zone === lastMiddleZone(zone.owner) && diceOf(zone.owner));
    node.style.setProperty("--count", zone.pieces.length || 1);
    node.classList.toggle("played", zone.in_middle && zone.owner !== null);
    node.classList.toggle("taking", zone.in_middle && taker !== null && zone.owner === taker);
    node.classList.toggle("compact", isCompact);
    node.classList.toggle("many", zone.pieces.length > MOST_IN_A_ROW);
    node.classList.toggle("evident", zone.owner !== null && title === zone.layout && zone === firstLike(zone));
    node.classList.toggle("wordy", Boolean(pieces.querySelector(".worded")));
    return node;
  }

  function isDrawn(zone, index) {
    if (zone.pieces.length || zone.state.length || offeredZones.has(index) || zone.in_middle) return true;
    const isOneOfFew = !zone.as_needed && namesakes(zone).length <= GAPS_SHOWN;
    return zone.owner === null && isOneOfFew && (zone.layout === "row" || zone.piles.length > 0);
  }

  // Numbered rows with face-down cards in them are columns, as in a patience.
  const isColumn = (zone) => zone.layout === "row" && zone.owner === null && !zone.as_needed && namesakes(zone).length > 2;

  function factsOf(owner) {
    return table.facts.filter((fact) => fact.owner === owner).map(({ name, text, dice, picture }) => {
      if (dice) return dice.length > 0 && el("span.fact.dice", {}, name, dice.map((one) => die(designs[one])));
      return el("span.fact", {}, picture && el("img", { src: picture, alt: "" }), name, text && el("b", {}, text));
    });
  }

  function seatNode(seat) {
    const { name, team, score, points, dummy, out } = table.seats[seat];
    const partners = team.length < table.seats.length ? team.filter((other) => other !== seat) : [];
    const role = dummy ? "dummy" : kinds[seat] !== "human" ? "bot" : seat === table.seat ? "you" : "";
    const notes = [...partners.map((other) => `with ${table.seats[other].name}`), out && "out"].filter(Boolean);
    const gain = Boolean(gains[seat]) && el("span.gain", {}, `${gains[seat] > 0 ? "+" : "−"}${number(Math.abs(gains[seat]))}`);
    const total = Object.keys(points).length > 0 && el("span.total", {}, el("span.unseen", {}, "score "), number(score));
    const heading = el("h2", {}, el("span.name", { title: name }, name, " ", el("small", {}, role)), gain, total);
    const zones = table.zones.filter((zone, index) => zone.owner === seat && !zone.in_middle && isDrawn(zone, index));
    const facts = el("div.facts", {}, notes.map((note) => el("span.fact", {}, note)), factsOf(seat), !lastMiddleZone(seat) && diceOf(seat));
    const node = el(`section.seat.set-${seat % 8}`, { data: { seat } }, el("div.heading", {}, heading, facts), el("div.holdings", {}, zones.map(zoneNode)));
    node.classList.toggle("own", seat === table.seat);
    node.classList.toggle("acting", awaited.includes(seat) || scene.seat === seat);
    node.classList.toggle("winner", table.winners.includes(seat));
    node.classList.toggle("out", out);
    return node;
  }

  const shared = table.zones.filter((zone, index) => zone.owner === null && isDrawn(zone, index));
  const played = clockwise.flatMap((seat) => table.zones.filter((zone) => zone.in_middle && zone.owner === seat));
  const rivals = el("div.rivals", {}, clockwise.filter((seat) => seat !== table.seat).map(seatNode));
  const middle = el("section.middle", { ariaLabel: "The middle of the table" },
    el("div.holdings", {}, shared.filter((zone) => !isColumn(zone)).map(zoneNode), el("div.facts", {}, factsOf(null), diceOf(null))),
    shared.some(isColumn) && el("div.columns", {}, shared.filter(isColumn).map(zoneNode)),
    played.length > 0 && el("div.holdings.trick", {}, played.map(zoneNode)));
  felt.style.setProperty("--seats", played.length);
  keepingFocus(() => fill(felt, rivals, middle, table.seat !== null && seatNode(table.seat)));
  for (const column of felt.querySelectorAll(".columns .zone")) column.classList.replace("row", "column");
  fitFelt(felt);
}

const overflows = (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;

// Finds the largest cards with which all is in sight. They grow again only by a clear step.
export function fitFelt(felt, afresh = false) {
  const rivals = felt.querySelector(".rivals");
  if (!rivals) return;
  const seats = rivals.children.length;
  const narrowest = rivals.clientWidth > 5 * NARROWEST_LARGE_SEAT ? NARROWEST_LARGE_SEAT : NARROWEST_SEAT;
  const mostColumns = Math.max(Math.floor(rivals.clientWidth / narrowest), 1);
  const rows = Math.ceil(seats / mostColumns);
  const columns = [...new Set([rows, rows + 1].map((count) => Math.max(Math.ceil(seats / count), 1)))];

  function fits(zoom, across) {
    felt.style.setProperty("--zoom", zoom);
    felt.style.setProperty("--across", across);
    return !overflows(felt) && ![...felt.querySelectorAll(".seat")].some((seat) => seat.scrollWidth > seat.clientWidth + 1);
  }

  const { zoom, across } = (!afresh && felt.fitted) || {};
  if (zoom && (zoom > LARGEST - 0.2 || !fits(zoom + 0.2, across)) && fits(zoom, across)) return;
  const largest = (count) => {
    let [low, high] = [SMALLEST, LARGEST];
    if (fits(high, count)) return high;
    for (let step = 0; step < 5; step++) {
      const middle = (low + high) / 2;
      if (fits(middle, count)) low = middle;
      else high = middle;
    }
    return low > SMALLEST || fits(low, count) ? low : 0;
  };
  const [best] = columns.map((count) => ({ zoom: largest(count), across: count })).sort((one, other) => other.zoom - one.zoom);
  felt.fitted = { ...best, zoom: best.zoom || SMALLEST };
  felt.tabIndex = fits(felt.fitted.zoom, best.across) ? -1 : 0;
}
