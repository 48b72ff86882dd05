// Colours one line of a rule file.
import { el } from "./common.js";

const PROSE = /^\s*(?:- +)*(?:about|name|credit|text|say|why|prompt|label): +(?=[^\s"'{[])/;
const TOKEN = new RegExp([
  /(?<comment>(?:^|\s)#.*)/,
  /(?<text>"[^"]*"|(?<![\p{L}\d])'[^']*')/u,
  /(?<key>[\p{L}\d_.]+(?:\([^()]*\))?(?=:(?:\s|$)))/u,
  /(?<number>(?<![\p{L}\d_])\d+(?:\.\d+)?(?![\p{L}\d_]))/u,
  /(?<word>(?<![\p{L}\d_])(?:if|then|else|otherwise|where|or|and|not|is|in|except|mod|by|per|true|false|null|nothing)(?![\p{L}\d_]))/u,
].map((part) => part.source).join("|"), "gu");

// For each letter, its kind or "".
function kindsOf(line, isProse) {
  const kinds = Array(line.length).fill("");
  const proseFrom = isProse ? 0 : (PROSE.exec(line)?.[0].length ?? line.length);
  kinds.fill("text", proseFrom);
  for (const found of line.matchAll(TOKEN)) {
    const kind = Object.keys(found.groups).find((name) => found.groups[name] !== undefined);
    if (found.index < proseFrom || kind === "comment") kinds.fill(kind, found.index, found.index + found[0].length);
  }
  return kinds;
}

// `stretches` are pairs of offsets, which are marked.
export function coloured(line, isProse = false, stretches = []) {
  const kinds = kindsOf(line, isProse);
  const isMarked = (at) => stretches.some(([start, end]) => at >= start && at < end);
  const nodes = [];
  for (let start = 0, end = 1; start < line.length; end++) {
    if (end < line.length && kinds[end] === kinds[start] && isMarked(end) === isMarked(start)) continue;
    const node = el(`span.${kinds[start] && `c-${kinds[start]}`}`, {}, line.slice(start, end));
    nodes.push(isMarked(start) ? el("mark", {}, node) : node);
    start = end;
  }
  return nodes;
}

// Whether each line goes on with the words of an `about` or the like.
export function proseLines(lines) {
  let depth = null;
  return lines.map((line) => {
    const indent = line.search(/\S|$/);
    if (depth !== null && (indent > depth || !line.trim())) return true;
    depth = PROSE.test(line) ? line.search(/[^\s-]/) : null;
    return false;
  });
}

export function colouredText(text) {
  const lines = text.trimEnd().split("\n");
  const isProse = proseLines(lines);
  return el("pre.code", {}, lines.map((line, number) => [coloured(line, isProse[number]), "\n"]));
}
