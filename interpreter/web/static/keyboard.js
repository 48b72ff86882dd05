// Arrow keys go to the nearest choice that way.

const CHOICES = "button.held, .place, #answers button, #answers input, #tools button";
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let isInUse = false;

function nearest(from, [across, down], choices) {
  // Cards in a hand overlap, so their left edges tell their order better than their middles.
  const here = from.getBoundingClientRect();
  const cost = (node) => {
    const there = node.getBoundingClientRect();
    const [x, y] = [there.left - here.left, there.top + there.height / 2 - here.top - here.height / 2];
    const isInLine = Math.abs(y) < Math.min(here.height, there.height) / 2;
    if (across) return isInLine && x * across > 0 ? Math.abs(x) : Infinity;
    return !isInLine && y * down > 0 ? 3 * Math.abs(y) + Math.abs(x) : Infinity;
  };
  const best = choices.reduce((one, other) => (cost(other) < cost(one) ? other : one));
  return cost(best) < Infinity ? best : choices.at((choices.indexOf(from) + across + down) % choices.length);
}

const firstChoice = () => ["#go-on", ".held.marked", "#answers button", ".place"].map((kind) => document.querySelector(kind)).find(Boolean);

// For when what had the focus has gone.
export function offerFocus() {
  if (isInUse && document.activeElement === document.body) firstChoice()?.focus({ preventScroll: true });
}

export function listenToKeys(onEscape) {
  addEventListener("pointerdown", () => (isInUse = false));
  addEventListener("keydown", (event) => {
    isInUse = true;
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") onEscape();
    const way = WAYS[event.key];
    const choices = [...document.querySelectorAll(CHOICES)];
    if (!way || !choices.length || event.target.closest("input, select, aside")) return;
    event.preventDefault();
    (choices.includes(event.target) ? nearest(event.target, way, choices) : firstChoice())?.focus();
  });
}
