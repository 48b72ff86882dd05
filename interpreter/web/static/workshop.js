// Edits a variant beside its base. Drafts are kept in the browser, one for each game.
import { ask, byId, capital, el, fill } from "./common.js";

const FILE = "my-variant.yaml";
const draft = byId("draft");
let game = "";
let problems = [];
let timer = 0;

function drawGutter() {
  const marks = draft.value.split("\n").map((_, index) => {
    const here = problems.filter((problem) => problem.file === FILE && problem.line === index + 1);
    const worst = here.find((problem) => problem.severity === "error") ?? here[0];
    return el(`div.${worst?.severity ?? ""}`, { title: here.map((problem) => problem.message).join("\n") }, index + 1);
  });
  fill(byId("gutter"), marks);
  byId("gutter").scrollTop = draft.scrollTop;
}

function goTo({ line, column }) {
  const offset = draft.value.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  draft.focus();
  draft.setSelectionRange(offset, offset + 1);
  draft.scrollTop = byId("gutter").firstChild.offsetHeight * (line - 5);
}

async function check() {
  const text = draft.value;
  const verdict = await ask("check", { draft: text }).catch((error) => ({ error }));
  if (text !== draft.value) return;
  problems = verdict.problems ?? [];
  byId("play").disabled = !verdict.ok;
  const tried = `${problems.length ? "It plays, with warnings" : "No problems found"} in ${verdict.trial_games} trial games.`;
  fill(byId("verdict"), verdict.error?.message ?? (verdict.ok ? tried : "Mend these before you play:"));
  fill(byId("problems"), problems.map((problem) => {
    const own = problem.file === FILE;
    const where = own ? `Line ${problem.line}` : `Line ${problem.line} of ${problem.file.split(/[\\/]/).at(-1)}`;
    return el(`button.problem.${problem.severity}`, { onclick: () => own && goTo(problem) },
      el("b", {}, `${where}: `), `${capital(problem.message)}.\n${problem.hint}`);
  }));
  drawGutter();
}

function edited() {
  localStorage.setItem(`draft of ${game}`, draft.value);
  byId("play").disabled = true;
  fill(byId("verdict"), "Checking…");
  drawGutter();
  clearTimeout(timer);
  timer = setTimeout(check, 500);
}

async function open() {
  const wanted = byId("game").value;
  const bench = await ask(`workbench?game=${encodeURIComponent(wanted)}`);
  if (wanted !== byId("game").value) return;
  localStorage.setItem("workshop game", (game = wanted));
  fill(byId("base"), bench.files.map((file) => [el("b", {}, file.name), el("pre", {}, file.text)]));
  draft.value = localStorage.getItem(`draft of ${game}`) || bench.draft;
  problems = [];
  edited();
}

draft.oninput = edited;
draft.onscroll = () => (byId("gutter").scrollTop = draft.scrollTop);
byId("game").onchange = open;
byId("play").onclick = () => {
  localStorage.setItem("draft to play", draft.value);
  location.href = "./#draft";
};
byId("download").onclick = () => {
  el("a", { href: URL.createObjectURL(new Blob([draft.value], { type: "text/yaml" })), download: FILE }).click();
};
const { games } = await ask("games");
const last = localStorage.getItem("workshop game");
fill(byId("game"), games.map(({ id, name }) => el("option", { value: id, selected: id === last }, name)));
await open();
