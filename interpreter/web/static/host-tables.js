// The host's tables: how each stands, and its links.
import { ask, byId, capital, el, fill, keepingFocus, listing, spoken, tallyWords } from "./common.js";

export const KINDS = { human: "Person", expert: "Expert bot", search: "Clever bot", learned: "Quick bot", easy: "Easy bot", random: "Random bot" };
const REFRESH = 3000;
// For each table its card, which is kept so that a refresh disturbs no code that is being scanned.
const cards = new Map();

async function copy(box, button) {
  box.select();
  // The clipboard's own interface is missing on a plain http address.
  const isCopied = await (navigator.clipboard?.writeText(box.value) ?? Promise.reject()).then(() => true, () => document.execCommand("copy"));
  fill(button, isCopied ? "Copied" : "Press Ctrl-C");
  setTimeout(() => fill(button, "Copy"), 2000);
}

function placeNode({ name, kind, token, link }, isLocal) {
  if (!token) return el("div.place", {}, el("b", {}, name), KINDS[kind] ?? `Bot: ${spoken(kind)}`);
  const box = el("input", { readOnly: true, value: link, ariaLabel: `Link for ${name}`, onfocus: () => box.select() });
  const button = el("button.plain", { onclick: () => copy(box, button) }, "Copy");
  return el("div.place", {}, el("b", {}, name),
    el("img", { loading: "lazy", src: `qr/${token}`, alt: `QR code for ${name}` }),
    isLocal && el("small.local", {}, "This computer only. For phones, start the server with --host 0.0.0.0."),
    box,
    el("div.buttons", {}, el("a.button", { href: `/seat/${token}/`, target: "_blank", rel: "noreferrer" }, kind ? "Sit here" : "Watch"), button),
    el("div.stand-in"));
}

function statusOf({ damage, progress, names }) {
  if (damage) return `Its save cannot be opened. ${damage}`;
  if (!progress) return "Opening…";
  if (progress.result) return `Game over. ${progress.result}`;
  const awaited = listing(progress.awaited.map((seat) => names[seat]));
  return `In play${awaited ? `, waiting for ${awaited}` : ""}. ${progress.trouble}`;
}

function newCard(table, isLocal) {
  const parts = { status: el("p.status"), facts: el("p.note"), buttons: el("div.buttons"), error: el("p.error", { role: "alert" }), told: el("p.told", { role: "status" }) };
  const places = table.places.map((place) => placeNode(place, isLocal));
  const node = el("section.paper", {}, el("div.field", {}, el("h2", {}, table.title), parts.buttons), parts.error, parts.status, parts.facts, parts.told, el("div.places", {}, places));
  return { node, places, ...parts };
}

function update(card, table) {
  const { id, progress, dealt, names } = table;
  const button = (style, label, path, body, question) => el(`button.${style}`, {
    data: { name: `${id} ${path} ${body.seat}` },
    async onclick() {
      if (question && !confirm(question)) return;
      fill(card.error);
      await ask(path, { id, ...body }, 15).then(({ told }) => (fill(card.told, told), drawTables())).catch((error) => fill(card.error, `${label}: ${error.message}`));
    },
  }, label);
  const time = dealt > 0 && `Dealt ${new Date(1000 * dealt).toLocaleString([], { weekday: "short", hour: "numeric", minute: "2-digit" })}`;
  const settings = Object.entries(progress?.settings ?? {}).map(([name, value]) => `${capital(spoken(name))}: ${spoken({ true: "yes", false: "no" }[value] ?? value)}`);
  fill(card.status, statusOf(table));
  card.status.classList.toggle("error", Boolean(table.damage));
  fill(card.facts, [time, ...settings, progress && tallyWords(progress.tally, names)].filter(Boolean).join(" · "));
  fill(card.buttons, progress?.result && button("", "Play again", "again", {}), progress && !progress.result && button("plain", "Save position", "scenario", {}),
    button("plain", "Close", "close", {}, "Close this table? Its links will stop working."));
  table.places.forEach(({ kind, token }, seat) => {
    const [label, next] = kind === "human" ? ["Let a bot play", "expert"] : ["Take it back from the bot", "human"];
    if (kind && token) fill(card.places[seat].lastChild, progress && button("plain", label, "seat", { seat, kind: next }));
  });
}

export async function drawTables() {
  const { tables, local_only } = await ask("tables?open", null, 10);
  const nodes = tables.map((table) => {
    const key = table.places.at(-1).token;
    if (!cards.has(key)) cards.set(key, newCard(table, local_only));
    const card = cards.get(key);
    if (card.shown !== JSON.stringify(table)) keepingFocus(() => update(card, table));
    card.shown = JSON.stringify(table);
    return card.node;
  });
  const shown = [...byId("tables").children];
  if (nodes.length !== shown.length || nodes.some((node, place) => node !== shown[place])) fill(byId("tables"), nodes);
  fill(byId("advice"), tables.length ? "Give each person their own link. Whoever has it sees that seat's cards." : "No tables yet. Choose a game, and deal.");
}

export async function watchTables() {
  if (!document.hidden) {
    await drawTables().then(() => fill(byId("lost")), (error) => fill(byId("lost"), `${error.message} Trying again…`));
  }
  setTimeout(watchTables, REFRESH);
}
