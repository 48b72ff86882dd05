// The editor of rules: line numbers, colours, marks and completion round a plain textarea.
import { coloured, proseLines } from "./colours.js";
import { byId, capital, el, fill } from "./common.js";

const PAUSE = 150;
const [area, lines, bubble, offers] = ["draft", "lines", "bubble", "offers"].map(byId);
let marks = [];
// What can be completed: the names, the chosen one, and where what they replace starts.
let offer = null;
let timer = 0;

// The server counts letters, where a browser counts two for an emoji.
const offsetIn = (line, column) => [...line].slice(0, column - 1).join("").length;
export const markWords = (mark) => `${capital(mark.message)}${/[.?]$/.test(mark.message) ? "" : "."}\n${mark.hint}`.trim();

function caret() {
  const above = area.value.slice(0, area.selectionStart).split("\n");
  return { line: above.length, column: [...above.at(-1)].length + 1, before: above.at(-1) };
}

function draw() {
  const texts = area.value.split("\n");
  const isProse = proseLines(texts);
  const unused = Map.groupBy ? Map.groupBy(lines.children, (node) => node.look) : new Map();
  lines.replaceChildren(...texts.map((text, index) => {
    const own = marks.filter((mark) => mark.line === index + 1);
    const stretches = own.map((mark) => [offsetIn(text, mark.column), offsetIn(text, mark.end_column)]);
    const severity = own.some((mark) => mark.severity === "error") ? "error" : (own[0]?.severity ?? "");
    const look = JSON.stringify([text, isProse[index], stretches, severity]);
    return unused.get(look)?.pop() ?? el(`div.${severity}`, { look }, coloured(text, isProse[index], stretches));
  }));
  showBubble();
}

function putUnder(node, line) {
  const row = lines.children[line - 1];
  node.style.top = `${row.offsetTop + row.offsetHeight + 2}px`;
}

function showBubble() {
  const { line } = caret();
  const own = marks.filter((mark) => mark.line === line);
  bubble.hidden = !own.length || Boolean(offer);
  fill(bubble, own.map(markWords).join("\n"));
  if (own.length) putUnder(bubble, line);
}

function showOffer(next) {
  offer = next?.names.length ? next : null;
  offers.hidden = !offer;
  area.removeAttribute("aria-activedescendant");
  showBubble();
  if (!offer) return;
  fill(offers, offer.names.map((name, index) => el("div", {
    id: `offer-${index}`,
    role: "option",
    ariaSelected: index === offer.chosen,
    onmousedown: (event) => event.preventDefault(),
    onclick: () => accept(index),
  }, name.text, el("small", {}, name.kind))));
  area.setAttribute("aria-activedescendant", `offer-${offer.chosen}`);
  putUnder(offers, caret().line);
  offers.style.left = `max(0px, min(${offer.column + 4}ch, 100% - 16rem))`;
  offers.scrollIntoView({ block: "nearest" });
  offers.children[offer.chosen].scrollIntoView({ block: "nearest" });
  describe(offer.names[offer.chosen]);
}

function describe(name) {
  const words = name && [name.about, name.definition.replace(/\s+/g, " ")].filter(Boolean).join(" ");
  fill(byId("here"), words && [el("b", {}, `${name.text.replace(/: $/, "")} (${name.kind}): `), words]);
}

// Unlike setting the value, this can be undone with Ctrl-Z.
const type = (text) => document.execCommand("insertText", false, text);

function accept(index) {
  const { before } = caret();
  const { text } = offer.names[index];
  area.selectionStart -= before.length - offsetIn(before, offer.column);
  showOffer(null);
  type(text);
  clearTimeout(timer);
}

function onKey(event, askForHelp) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (offer && step) {
    showOffer({ ...offer, chosen: (offer.chosen + step + offer.names.length) % offer.names.length, isPicked: true });
  } else if (offer && (event.key === "Tab" || (event.key === "Enter" && offer.isPicked))) {
    accept(offer.chosen);
  } else if (offer && event.key === "Escape") {
    showOffer(null);
  } else if (event.key === " " && event.ctrlKey) {
    askForHelp(true);
  } else if (event.key === "Enter") {
    const { before } = caret();
    type(`\n${before.match(/^ */)[0]}${before.trimEnd().endsWith(":") ? "  " : ""}`);
  } else {
    return;
  }
  event.preventDefault();
}

// `assist` asks the server about a place, and may give nothing.
export function listenToEditor({ onEdit, assist }) {
  function askForHelp(typing) {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const [text, at, { line, column, before }] = [area.value, area.selectionStart, caret()];
      const help = await assist({ line, column, typing });
      if (!help || text !== area.value || at !== area.selectionStart) return;
      describe(help.here);
      const typed = before.slice(offsetIn(before, help.column));
      const names = help.names.filter((name) => name.text !== typed);
      if (document.activeElement === area) showOffer({ names, column: help.column, chosen: 0 });
    }, PAUSE);
  }
  function moved() {
    showOffer(null);
    askForHelp(false);
  }
  area.oninput = (event) => {
    marks = [];
    showOffer(null);
    draw();
    onEdit(area.value);
    askForHelp(event.inputType?.startsWith("insert") && /[\p{L}\d_.]$/u.test(caret().before));
  };
  area.onkeydown = (event) => onKey(event, askForHelp);
  area.onkeyup = ({ key }) => /^(Arrow|Home|End|Page)/.test(key) && !(offer && /Up|Down/.test(key)) && moved();
  area.onclick = moved;
  area.onblur = () => showOffer(null);
  // The lines under it set its height, so it must never scroll by itself.
  area.onscroll = () => (area.scrollTop = 0);
}

export function showText(text) {
  if (area.value === text) return;
  const at = area.selectionStart;
  area.value = text;
  area.setSelectionRange(at, at);
  showMarks([]);
}

export function showMarks(found) {
  marks = found;
  draw();
}

export function goTo({ line, column }) {
  const texts = area.value.split("\n");
  const at = texts.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, offsetIn(texts[line - 1] ?? "", column));
  area.focus({ preventScroll: true });
  area.setSelectionRange(at, at);
  lines.children[line - 1]?.scrollIntoView({ block: "center" });
  showBubble();
}
