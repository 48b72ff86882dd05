// Moves pieces from where they lay to where they lie. It has only what the two tables show, so the
// path of a hidden piece cannot tell which piece it is.

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const MOST_MOVING = 60;

export function notePlaces(felt) {
  const zones = new Map([...felt.querySelectorAll(".zone")].map((node) => [Number(node.dataset.zone), {
    box: node.querySelector(".pieces").getBoundingClientRect(),
    isPile: node.classList.contains("pile"),
    pieces: [...node.querySelectorAll(".held")].map((held) => ({ held, box: held.getBoundingClientRect() })),
  }]));
  const dice = [...felt.querySelectorAll(".lone-die")].map(dieKey);
  return { zones, dice };
}

const dieKey = (node) => `${node.closest("[data-zone], [data-seat]")?.dataset.zone} ${node.closest("[data-seat]")?.dataset.seat} ${node.ariaLabel}`;
const same = (one, other) => one.held.design.identity === other.held.design.identity;
const take = (list, test) => {
  const found = list.findIndex(test);
  return found < 0 ? undefined : list.splice(found, 1)[0];
};

function offset(from, to) {
  const across = from.left + from.width / 2 - to.left - to.width / 2;
  const down = from.top + from.height / 2 - to.top - to.height / 2;
  return `translate(${across}px, ${down}px) scale(${Math.min(from.height / to.height, 2)})`;
}

// Pairs each piece with the one that lay in its zone before. The rest have come, or gone.
function compare(before, after) {
  const [stayed, come, gone] = [[], [], []];
  for (const zone of new Set([...before.keys(), ...after.keys()])) {
    const old = (before.get(zone)?.pieces ?? []).map((piece) => ({ ...piece, zone }));
    const now = (after.get(zone)?.pieces ?? []).map((piece) => ({ ...piece, zone }));
    const atItsPlace = (piece) => (other) => same(piece, other) && other.held.dataset.name === piece.held.dataset.name;
    const found = now.map((piece) => take(old, atItsPlace(piece)));
    now.forEach((piece, place) => {
      const earlier = found[place] ?? take(old, (other) => same(piece, other));
      if (earlier) stayed.push([earlier, piece]);
      else come.push(piece);
    });
    gone.push(...old);
  }
  return { stayed, come, gone };
}

export function animate(felt, before, scene, milliseconds) {
  if (isStill() || !milliseconds || !before.zones.size) return;
  const after = notePlaces(felt);
  const { routes = [], shuffled = [] } = scene;
  const { stayed, come, gone } = compare(before.zones, after.zones);
  const timing = { duration: milliseconds, easing: "ease-in-out", fill: "backwards" };
  const play = (node, frames, delay = 0) => node.animate(frames, { ...timing, delay });
  const flip = (node) => play(node, { transform: ["rotateY(90deg)", "none"] });
  const fly = (node, from, to, delay) => play(node, { transform: [offset(from, to), "none"], zIndex: [5, 5] }, delay);
  const lastBox = (zones, zone) => zones.get(zone)?.pieces.at(-1)?.box ?? zones.get(zone)?.box;

  // A piece that ends up out of sight, inside a pile or a hand, flies as a copy.
  function flyCopy(held, from, to) {
    const copy = held.cloneNode(true);
    copy.querySelector(".count")?.remove();
    const ghost = Object.assign(document.createElement("div"), { className: "ghost", ariaHidden: true });
    ghost.append(...copy.children);
    Object.assign(ghost.style, { left: `${from.left}px`, top: `${from.top}px` });
    ghost.style.setProperty("--size", `${from.width / (held.querySelector(".token") ? 0.72 : 1)}px`);
    document.body.append(ghost);
    const flight = play(ghost, { transform: ["none", offset(to, from)], opacity: [1, 1, 1, 0] });
    flight.onfinish = flight.oncancel = () => ghost.remove();
  }

  for (const [old, piece] of stayed) {
    if (old.held.design.shape === "die" && old.held.design !== piece.held.design) roll(piece.held);
    else if (Math.abs(old.box.left - piece.box.left) + Math.abs(old.box.top - piece.box.top) > 2) {
      play(piece.held, { transform: [offset(old.box, piece.box), "none"] });
    }
  }
  const travelled = new Set();
  come.slice(0, MOST_MOVING).forEach((piece, order) => {
    const sources = routes.filter(([, target]) => target === piece.zone).map(([source]) => source);
    const wasThere = (other) => other.zone === piece.zone && other.held.design.hidden !== piece.held.design.hidden;
    const old = take(gone, (other) => same(piece, other) && (!piece.held.design.hidden || sources.includes(other.zone)))
      ?? take(gone, (other) => sources.includes(other.zone) && (other.held.design.hidden || piece.held.design.hidden));
    const from = old?.box ?? lastBox(before.zones, sources[0]);
    travelled.add(`${old?.zone ?? sources[0]} ${piece.zone}`);
    if (from) fly(piece.held, from, piece.box, (order * milliseconds) / (3 * come.length));
    else if (!after.zones.get(piece.zone).isPile && before.zones.get(piece.zone)?.pieces.some(({ held }) => wasThere({ held, zone: piece.zone }))) flip(piece.held);
  });
  for (const [source, target] of routes.slice(0, MOST_MOVING)) {
    const [from, to] = [lastBox(before.zones, source), lastBox(after.zones, target)];
    const leaving = gone.filter((piece) => piece.zone === source && !before.zones.get(source).isPile);
    const isOnlyRoute = routes.filter(([other]) => other === source).length === 1;
    const top = before.zones.get(source)?.pieces.at(-1);
    if (!from || !to) continue;
    if (leaving.length && isOnlyRoute) leaving.slice(-13).forEach((piece) => flyCopy(piece.held, piece.box, to));
    else if (!travelled.has(`${source} ${target}`) && top?.held.design.hidden) flyCopy(top.held, from, to);
  }
  for (const zone of shuffled) {
    const pile = felt.querySelector(`[data-zone="${zone}"] .pieces`);
    if (pile) play(pile, { rotate: ["0deg", "7deg", "-7deg", "5deg", "0deg"] });
  }

  function roll(node, delay) {
    play(node, { transform: ["translateY(-1.2rem) rotate(-400deg)", "none"] }, delay);
  }
  // In a ranking the pieces settle, then the dice roll, and only then is the result told.
  const wait = scene.kind === "ranking" ? milliseconds : 0;
  const appear = (node, delay) => play(node, { opacity: [0, 1, 1] }, delay);
  for (const node of felt.querySelectorAll(".lone-die")) {
    if (!take(before.dice, (key) => key === dieKey(node))) roll(node, wait);
  }
  if (wait) {
    for (const sum of felt.querySelectorAll(".sum")) appear(sum, wait);
    for (const words of document.querySelectorAll("#status, #detail")) appear(words, 2 * wait);
  }
  for (const gain of felt.querySelectorAll(".gain")) play(gain, { transform: ["translateY(1.5rem) scale(2)", "none"], opacity: [0, 1] });
}

export function stopMotion() {
  for (const animation of document.getAnimations()) if (!(animation instanceof CSSAnimation)) animation.cancel();
}
