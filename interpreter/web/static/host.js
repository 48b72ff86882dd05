// The host's page: sets tables, and hands out their links.
import { ask, byId, capital, el, fill, spoken } from "./common.js";

const KINDS = { human: "Person", expert: "Expert bot", search: "Clever bot", easy: "Easy bot", random: "Random bot" };
const draft = location.hash === "#draft" && localStorage.getItem("draft to play");
let games = [];
let described = null;

const option = (value, label = String(value)) => el("option", { value }, label);
const inputs = (id) => [...byId(id).querySelectorAll("input, select")];

function choice() {
  if (byId("game").value === "") return { draft };
  return { game: byId("game").value, variants: inputs("variants").filter((box) => box.checked).map((box) => box.value) };
}

async function reporting(work) {
  fill(byId("error"));
  try {
    await work();
  } catch (error) {
    fill(byId("error"), capital(error.message));
  }
}

function optionField({ name, about, value, min, max, one_of }) {
  let input = el("input", { name, type: "number", step: "any", required: true, min: min ?? "", max: max ?? "", value });
  if (typeof value === "boolean") input = el("input", { name, type: "checkbox", checked: value });
  else if (one_of.length) input = Object.assign(el("select", { name }, one_of.map((word) => option(word))), { value });
  return el("label.field", {}, el("span", {}, capital(spoken(name)), el("small", {}, about)), input);
}

function chooseGame() {
  const variants = games.find((game) => game.id === byId("game").value)?.variants ?? [];
  fill(byId("variants"), variants.length > 0 && el("legend", {}, "House rules"), variants.map(({ id, name, about }) =>
    el("label.tick", {}, el("input", { type: "checkbox", value: id }), el("span", {}, name, el("small", {}, about)))));
  return describe(true);
}

async function describe(newGame) {
  byId("deal").disabled = true;
  const asked = JSON.stringify(choice());
  const answer = await ask("game", choice());
  if (asked !== JSON.stringify(choice())) return;
  const count = newGame ? answer.usual : Number(byId("count").value);
  described = answer;
  if (newGame) fill(byId("about"), described.about);
  fill(byId("options"), described.options.length > 0 && el("legend", {}, "Options"), described.options.map(optionField));
  fill(byId("count"), described.counts.map((n) => option(n)));
  byId("count").value = described.counts.includes(count) ? count : described.usual;
  drawSeats();
  byId("deal").disabled = false;
}

function drawSeats() {
  const kinds = new Map([...Object.entries(KINDS), ...described.strategies.map((name) => [name, `Bot: ${spoken(name)}`])]);
  const rows = Array.from({ length: Number(byId("count").value) }, (_, seat) => {
    const [typed, chosen] = byId("seats").children[seat]?.children ?? [];
    const name = typed ?? el("input", { type: "text", maxLength: 40, placeholder: `Player ${seat + 1}`, ariaLabel: `Name ${seat + 1}` });
    const kind = el("select", { ariaLabel: `Seat ${seat + 1}` }, [...kinds].map((pair) => option(...pair)));
    kind.value = kinds.has(chosen?.value) ? chosen.value : seat ? "expert" : "human";
    return el("div.field", {}, name, kind);
  });
  fill(byId("seats"), rows);
}

async function deal() {
  const values = (tag) => [...byId("seats").querySelectorAll(tag)].map((input) => input.value);
  const options = inputs("options").map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]);
  byId("deal").disabled = true;
  try {
    await ask("create", { ...choice(), options: Object.fromEntries(options), seats: values("select"), names: values("input") });
  } finally {
    byId("deal").disabled = false;
  }
  await drawTables();
  byId("tables").scrollIntoView({ block: "nearest" });
}

function placeNode({ name, kind, token, link }) {
  if (!token) return el("div.place", {}, el("b", {}, name), KINDS[kind] ?? kind);
  return el("div.place", {}, el("b", {}, name),
    el("img", { loading: "lazy", src: `qr/${token}`, alt: `QR code for ${name}` }),
    el("input", { readOnly: true, value: link, ariaLabel: `Link for ${name}`, onfocus: (event) => event.target.select() }),
    el("a.button", { href: `/seat/${token}/`, target: "_blank", rel: "noreferrer" }, kind ? "Sit here" : "Watch"));
}

async function drawTables() {
  const { tables, local_only } = await ask("tables");
  const close = (id) => confirm("Close this table? Its links will stop working.") && reporting(() => ask("close", { id }).then(drawTables));
  const advice = local_only
    ? "These links work on this computer only. For phones and friends, start the server with --host 0.0.0.0."
    : "Give each person their own link. Whoever has it sees that seat's cards.";
  fill(byId("tables"), tables.map(({ id, title, places }) => el("section.paper", {},
    el("div.field", {}, el("h2", {}, title), el("button.plain", { onclick: () => close(id) }, "Close")),
    el("div.places", {}, places.map(placeNode)))),
  el("p", {}, tables.length ? advice : "No tables yet. Choose a game, and deal."));
}

byId("game").onchange = () => reporting(chooseGame);
byId("variants").onchange = () => reporting(() => describe(false));
byId("count").onchange = drawSeats;
byId("new-table").onsubmit = (event) => {
  event.preventDefault();
  reporting(deal);
};
reporting(async () => {
  await drawTables();
  ({ games } = await ask("games"));
  fill(byId("game"), draft && option("", "Your variant from the workshop"), games.map((game) => option(game.id, game.name)));
  await chooseGame();
});
