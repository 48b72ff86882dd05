// "What did it do?": follows a comparison on the server, and draws what it found.
import { ask, byId, capital, el, fill, number, sleep } from "./common.js";

const POLL = 250;
const [WIDTH, LABELS, BAR] = [320, 96, 13];
const SERIES = ["old", "new"];
// The comparison that is shown, with the fingerprint of the rules that it is of.
let current = null;
let rulesNow = "";

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  fill(node, children);
  return node;
}

const plot = (title, height, words, parts, kind = "") => el("section", {}, el("h3", {}, title),
  svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": `${title}: ${words}`, class: kind }, parts));

function bars({ title, names, series }) {
  const ends = series.flatMap((own) => Object.values(own).flat());
  const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const x = (value) => LABELS + ((WIDTH - LABELS - 40) * (value - low)) / (high - low || 1);
  const height = 2 * BAR + 9;
  const rows = names.map((name, row) => [
    svg("text", { x: 0, y: row * height + BAR + 4 }, name.length > 16 ? `${name.slice(0, 15)}…` : name),
    series.map((own, side) => {
      if (!Object.hasOwn(own, name)) return null;
      const [[value, from, to], y] = [own[name], row * height + side * BAR];
      return [
        svg("rect", { class: SERIES[side], x: Math.min(x(0), x(value)), y, width: Math.abs(x(value) - x(0)), height: BAR - 1 }),
        svg("line", { x1: x(from), x2: x(to), y1: y + BAR / 2, y2: y + BAR / 2 }),
        svg("text", { x: Math.max(x(to), x(0)) + 4, y: y + BAR - 3 }, number(value)),
      ];
    }),
  ]);
  const words = names.map((name) => `${name} ${series.map((own) => number(own[name]?.[0] ?? 0)).join(" and ")}`).join("; ");
  return plot(title, names.length * height, words, rows);
}

function spread({ title, edges, series }) {
  const [top, step, floor] = [Math.max(...series.flat()), WIDTH / (edges.length - 1), 110];
  const columns = series.map((shares, side) => shares.map((share, bin) => share > 0 &&
    svg("rect", { class: SERIES[side], x: bin * step, y: floor - (96 * share) / top, width: step, height: (96 * share) / top })));
  const every = Math.ceil(edges.length / 8);
  const ticks = edges.slice(0, -1).map((edge, bin) => bin % every === 1 % every &&
    svg("text", { x: (bin + 0.5) * step, y: floor + 13, "text-anchor": "middle" }, String(edge + 0.5)));
  const scale = svg("text", { x: 0, y: 10 }, `The tallest is ${number(top)}%`);
  return plot(title, floor + 18, `from ${edges[0] + 0.5} to ${edges.at(-1) - 0.5}`, [columns, ticks, scale], "spread");
}

function showResult({ titles, conclusions, within_noise, who, is_random, ...plots }) {
  const list = (lines) => el("ul", {}, lines.map((line) => el("li", {}, line)));
  fill(byId("result"),
    el("h2", {}, "What changed"), list(conclusions),
    within_noise.length > 0 && el("details.note", {}, el("summary", {}, "No clear change in these"), list(within_noise)),
    is_random && el("p.note", {}, "Random bots miss whatever takes a plan. Good bots take longer, and show how it works in real play."),
    who !== "" && el("p.note", {}, who),
    el("p", {}, titles.map((title, side) => el("span.key", {}, `${"AB"[side]}: ${title}`))),
    el("div.plots", {}, plots.bars.map(bars), plots.spreads.map(spread)));
}

function showProgress(state) {
  const isRunning = Boolean(state) && !state.result && !state.failure;
  byId("progress").hidden = byId("stop").hidden = !isRunning;
  if (!state) return;
  current.state = state;
  Object.assign(byId("progress"), { max: state.games, value: state.played });
  if (isRunning && state.is_choosing) {
    byId("progress").removeAttribute("value");
    fill(byId("played"), "The bots are learning the old rules and yours. That takes a minute or two the first time.");
    return;
  }
  const played = `${state.played.toLocaleString("en")}${isRunning ? ` of ${state.games.toLocaleString("en")}` : ""} deals played by ${current.who}`;
  const isOutdated = current.rules !== rulesNow;
  byId("result").className = isOutdated ? "outdated" : "";
  fill(byId("played"), state.failure ?? (isOutdated ? `${played}, but the rules have changed since. Compare again.` : `${played}, under both sets of rules.`));
}

export async function compare(draft) {
  const own = (current = { rules: rulesNow, stop: false });
  own.who = `${byId("players").value} ${byId("kind").value} bots`;
  fill(byId("result"));
  fill(byId("played"), "Starting…");
  byId("result").className = "";
  try {
    let state = await ask("draft/compare", { ...draft, kind: byId("kind").value, players: Number(byId("players").value) });
    while (own === current) {
      showProgress(state);
      if (state.result) showResult(state.result);
      if (state.result || state.failure) return;
      await sleep(POLL);
      state = await ask("draft/progress", { id: state.id, stop: own.stop });
    }
  } catch (error) {
    if (own !== current) return;
    own.state = null;
    showProgress(null);
    fill(byId("played"), error.isAway ? "The comparison stopped when the server went out of reach. Compare again." : capital(error.message));
  }
}

export function stopComparing() {
  if (current) current.stop = true;
}

// Rules that do not load have no fingerprint.
export function noteRules({ fingerprint, counts, usual }) {
  rulesNow = fingerprint;
  if (current?.state) showProgress(current.state);
  if (!counts) return;
  const wanted = [Number(byId("players").value), usual].find((count) => counts.includes(count));
  fill(byId("players"), counts.map((count) => el("option", { selected: count === wanted }, String(count))));
}

export function clearEffect() {
  stopComparing();
  current = null;
  showProgress(null);
  for (const id of ["result", "players"]) fill(byId(id));
  fill(byId("played"), "Bots play the same deals under the old rules and under yours.");
}
