// Keeps the page in step with the server, and turns clicks into moves.
import { ask, byId, capital, el, fill } from "./common.js";
import { drawFelt, drawScores, fitFelt, standsFor } from "./felt.js";

let position = null;
let question = null;
// The options of a clicked card that stands for several.
let narrowed = null;
let hint = null;
let busy = false;
let readTo = 0;
let byKeyboard = false;

// More numbers than this are asked for in a box.
const FEW_NUMBERS = 12;

const matches = (option, zone, piece, place) => option.zone === zone && standsFor(option, piece, place);

const choosing = {
  optionsAt: (zone, piece, place) => (question?.options ?? []).filter((option) => matches(option, zone, piece, place)),
  takenIn: (zone) => [...(question?.taken ?? []), ...(narrowed ?? []).slice(0, 1)].filter((part) => part.zone === zone),
  pick(options) {
    if (options.length === 1) return answer(options[0]);
    narrowed = options;
    draw();
  },
};

async function send(path, body, then) {
  if (busy) return;
  const { version } = position;
  byId("prompt").ariaBusy = busy = true;
  try {
    const reply = await ask(path, { version, ...body });
    // News that came meanwhile is at least as fresh as this reply.
    if (position.version === version) then(reply);
  } catch (error) {
    if (error.status !== 409) byId("trouble").textContent = error.message;
  } finally {
    byId("prompt").ariaBusy = busy = false;
  }
}

function answer(option) {
  if (option.move) readTo = position.log_length;
  send("choose", { path: [...question.path, question.options.indexOf(option)] }, (reply) => {
    if (reply.version) return show(reply);
    question = reply.question;
    narrowed = null;
    draw();
  });
}

function show(news) {
  byId("trouble").textContent = news.trouble;
  if (news.version === position?.version) return;
  position = news;
  readTo = Math.min(readTo, news.log_length);
  startAgain();
}

function startAgain() {
  question = position.question;
  narrowed = null;
  hint = null;
  draw();
}

function status() {
  const { view } = position;
  if (view.over && view.wins_by_rule) {
    const names = (won) => view.seats.filter((_, seat) => view.winners.includes(seat) === won).map((seat) => seat.name);
    const [winners, losers] = [names(true), names(false)];
    if (!winners.length || !losers.length) return `Game over. The game is ${winners.length ? "won!" : "lost."}`;
    if (losers.length === 1 && winners.length > 1) return `Game over. ${losers[0]} loses.`;
    return `Game over. ${winners.join(" and ")} ${winners.length > 1 ? "win" : "wins"}!`;
  }
  if (view.over) {
    const names = view.winners.map((seat) => view.seats[seat].name).join(" and ");
    const shared = view.winners.length > view.seats[view.winners[0]].team.length;
    return `Game over. ${names} ${shared ? "share the win" : view.winners.length > 1 ? "win" : "wins"}!`;
  }
  if (view.actor === null) return "Waiting for any reactions…";
  if (!question) return `Waiting for ${view.seats[view.actor].name}…`;
  if (narrowed) return `What will you do with ${narrowed[0].label}?`;
  const [first] = question.options;
  const marked = question.options.some(isOnTable);
  if (question.options.some((option) => option.action !== first.action) || !first.pick) {
    return marked ? "Your turn. Choose a marked card, or a button." : "Your turn.";
  }
  const soFar = question.taken.map((part) => part.label).join(", ");
  return `${soFar ? `${capital(first.action)}: ${soFar}` : `Your turn: ${first.action}`}. Choose the ${first.pick}.`;
}

const isOnTable = (option) => position.view.zones[option.zone] !== undefined;

function amountBox(action, options) {
  const numbers = options.map((option) => option.number);
  const [min, max] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  const ariaLabel = `${options[0].pick}, from ${min} to ${max}`;
  const box = el("input", { type: "number", min, max, step: "any", value: min, required: true, ariaLabel, oninput: () => box.setCustomValidity("") });
  const onsubmit = (event) => {
    event.preventDefault();
    const option = options[numbers.indexOf(box.valueAsNumber)];
    if (option) return answer(option);
    box.setCustomValidity("That is not one of the choices.");
    box.reportValidity();
  };
  return el("form.group.amount", { onsubmit }, el("button.answer", {}, capital(action)), box, `${min} to ${max}`);
}

function answers() {
  const options = narrowed ?? (question?.options ?? []).filter((option) => !isOnTable(option));
  const actions = [...new Set(options.map((option) => option.action))];
  const mixed = (question?.options ?? []).some((option) => option.action !== actions[0]);
  const groups = actions.map((action) => {
    const own = options.filter((option) => option.action === action);
    if (own.length > FEW_NUMBERS && own.every((option) => option.number !== undefined)) return amountBox(action, own);
    const whole = own.length <= 4 || narrowed;
    const words = (option) => (whole && option.move) || (narrowed ? `${action}…` : option.label);
    const buttons = own.map((option) => el("button.answer", { onclick: () => answer(option) }, capital(words(option))));
    const titled = mixed && !narrowed && !(whole && own.every((option) => option.move));
    return el("div.group", {}, titled && `${capital(action)}, ${own[0].pick}:`, buttons);
  });
  const tool = (label, onclick) => el("button.quiet", { onclick }, label);
  const showHint = (reply) => {
    hint = reply;
    draw();
  };
  const advice = hint && el("div", { id: "hint" }, el("b", {}, `Hint: ${hint.hint}`), el("small", {}, hint.why),
    hint.choices.map((choice) => el("small", {}, `· ${capital(choice)}`)));
  return [groups, advice, el("div.group.tools", {},
    (narrowed || question?.path.length > 0) && tool("Back", startAgain),
    question && !hint && tool("Hint", () => send("hint", {}, showHint)),
    position.can_undo && tool("Undo", () => send("undo", {}, show)))];
}

function draw() {
  const { view } = position;
  document.title = `${question ? "Your turn · " : ""}${view.game}`;
  document.body.dataset.version = position.version;
  fill(byId("title"), view.game, view.seat === null && " (watching)");
  fill(byId("felt"), drawFelt(view, position.kinds, choosing, draw));
  fill(byId("scores"), drawScores(view));
  fill(byId("status"), status());
  fill(byId("answers"), answers());
  fill(byId("recent"), view.log.slice(-2).map(capital).join("\n"));
  byId("prompt").classList.toggle("yours", Boolean(question) || view.over);
  const first = position.log_length - view.log.length;
  fill(byId("log"), view.log.map((line, n) => el(first + n >= readTo ? "li.new" : "li", {}, capital(line))));
  byId("log").scrollTop = byId("log").scrollHeight;
  fitFelt(byId("felt"));
  const choice = document.querySelector(narrowed ? ".answer" : ".legal, .answer");
  if (byKeyboard && document.activeElement === document.body) choice?.focus();
  if (question) (choice?.closest(".zone") ?? document.querySelector(".own")).scrollIntoView({ block: "nearest" });
}

async function follow() {
  for (let lost = false; ; ) {
    try {
      const asked = position?.version;
      const news = await ask(`state?after=${lost ? "" : (asked ?? "")}`);
      // If a move's reply came meanwhile, this may be the older of the two, so ask again.
      if (position?.version === asked) show(news);
      lost = false;
    } catch (error) {
      const gone = error.status === 404 || error.status === 410;
      byId("trouble").textContent = gone ? error.message : "Connection lost. Trying again…";
      if (gone) return;
      lost = true;
      await new Promise((resume) => setTimeout(resume, 700));
    }
  }
}

const lineList = (lines) => lines.length > 0 && el("ul", {}, lines.map((line) => el("li", {}, line.text, lineList(line.inner))));

byId("open-rules").onclick = async () => {
  const rules = await ask("rules");
  fill(byId("rules-text"), el("p", {}, rules.about), el("p.note", {}, rules.credit), rules.sections.map((section) => [
    el("h2", {}, section.title),
    section.entries.map((entry) => [
      entry.title && el("p", {}, el("b", {}, entry.title, entry.changed && " (changed)", ". "), entry.about),
      lineList(entry.lines),
    ]),
  ]));
  byId("rules").showModal();
};

// The second half of a double click must not land on whatever the first one brought up.
addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
addEventListener("resize", () => fitFelt(byId("felt")));
addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (byId("rules").open || !question) return;
  if (event.key === "Escape") startAgain();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = [...document.querySelectorAll(".legal, .answer")];
  if (step && event.target.tagName !== "INPUT") choices.at((choices.indexOf(document.activeElement) + step) % choices.length)?.focus();
});
follow();
