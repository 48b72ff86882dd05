// Draws one zone and its pieces. It knows no game.
import { el } from "./common.js";

const BACKS_SHOWN = 3;
const PIECES_SHOWN = 120;

// The server made this markup, from a template that escapes all that an author wrote.
export function face(design) {
  design.template ??= Object.assign(document.createElement("template"), { innerHTML: design.html });
  return design.template.content.cloneNode(true);
}

export const die = (design) => el("span.lone-die", { role: "img", ariaLabel: design.words }, face(design));

// A `slot` is a place in the zone, with how many pieces it stands for.
function slotsOf(zone, designs, isOffered, isCompact) {
  const all = zone.pieces.map((number, place) => ({ place, design: designs[number], count: 1 }));
  const mustShow = ({ place, design }) => isOffered(place) || design.hinted;
  if (zone.layout === "grid") return all;
  if (zone.piles.length) {
    return zone.piles.flatMap((pile) =>
      pile.filter((place) => place === pile.at(-1) || isOffered(place))
        .map((place) => ({ ...all[place], count: place === pile.at(-1) ? pile.length : 1, isPile: true })));
  }
  if (zone.layout === "pile") {
    // Under a face-down top, a card that is turned up sticks out, as a trump card does.
    const peeking = all.at(-1)?.design.hidden ? all.filter((slot) => !slot.design.hidden).slice(-2) : [];
    return all.filter((slot) => slot === all.at(-1) || mustShow(slot) || peeking.includes(slot));
  }
  const slots = [];
  const backs = all.filter((slot) => slot.design.hidden).length;
  const stacksBacks = zone.layout === "hand" && !zone.in_middle && backs > (isCompact ? 1 : BACKS_SHOWN);
  const isHost = (place) => Object.values(zone.hosts).includes(place) || place in zone.hosts;
  for (const slot of all) {
    const last = slots.at(-1);
    const mayStack = slot.design.hidden ? stacksBacks : isCompact && slot.design.shape !== "die";
    const isAlike = last?.design === slot.design && ![last, slot].some((one) => mustShow(one) || isHost(one.place));
    if (mayStack && isAlike) last.count += 1;
    else slots.push(slot);
  }
  return slots.slice(-PIECES_SHOWN);
}

function pieceNode(zone, index, { place, design, count, isPile }, isOffered, where) {
  const name = `${index}.${place}`;
  const isNumbered = zone.layout === "grid" || (design.hidden && isOffered);
  const words = [design.words, count > 1 && `${count} of them`, isNumbered && `place ${place + 1} of ${where}`];
  const ariaLabel = words.filter(Boolean).join(", ");
  const counter = (count > 1 || isPile) && el("span.count", { ariaHidden: true }, `×${count}`);
  const node = el(isOffered ? "button.held" : "div.held", { ariaLabel, data: { name } }, face(design), counter);
  if (!isOffered) node.role = "img";
  node.classList.toggle("stacked", count > 1 || (zone.layout === "pile" && place > 0));
  node.classList.toggle("hidden", design.hidden);
  return Object.assign(node, { design, count });
}

export function drawPieces(zone, index, designs, { offered, isCompact, where }) {
  const isOffered = (place) => offered.has(`${index}.${place}`);
  const nodes = new Map(slotsOf(zone, designs, isOffered, isCompact).map((slot) =>
    [slot.place, pieceNode(zone, index, slot, isOffered(slot.place), where)]));
  const hostOf = (place) => (nodes.has(zone.hosts[place]) ? hostOf(zone.hosts[place]) : place);
  const groups = [...nodes.keys()].filter((place) => hostOf(place) === place).map((place) => {
    const attached = [...nodes.keys()].filter((other) => other !== place && hostOf(other) === place);
    return el(attached.length ? "div.slot.attached" : "div.slot", {}, [place, ...attached].map((own) => nodes.get(own)));
  });
  const row = el("div.pieces", {}, groups.length ? groups : el("div.slot", {}, el("div.gap")));
  row.style.setProperty("--columns", Math.max(Math.min(zone.columns, groups.length), 1));
  return row;
}

// The whole of a pile, from its top.
export function spreadOut(zone, designs) {
  const pieces = zone.pieces.map((number) => designs[number]);
  if (zone.layout === "pile") pieces.reverse();
  return el("div.spread", {}, pieces.slice(0, PIECES_SHOWN).map(large));
}

export const large = (design) => el("div", { role: "img", ariaLabel: design.words }, face(design));
