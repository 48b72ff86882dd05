// Plays news in order: each scene for as long as it takes to read, and then the position.

const MOVING = 420;
const A_LETTER = 35;
const LEAST = { choice: 750, together: 1500, move: 600, reveal: 900, roll: 1100, ranking: 3200, points: 1800, message: 1100 };
const A_MOMENT = 2000;
const LONGEST = 6500;
// What was played to the middle has been in view for this long before it is cleared away.
const BEFORE_CLEARING = 2000;
// Further behind than this many scenes, playback hurries.
const BACKLOG = 25;

// How many times the usual time each speed takes.
export const SPEEDS = { slow: 1.6, normal: 1, fast: 0.5, stop: 1, off: 0 };

export class Playback {
  #queue = [];
  #timer = null;
  #shownAt = 0;
  #isWaiting = false;
  #isHolding = false;

  // `showScene` takes a step, the time that its motion may take, and whether it waits for a click.
  constructor({ showScene, showPosition, speed }) {
    Object.assign(this, { showScene, showPosition, speed });
  }

  get isPlaying() {
    return this.#isWaiting || this.#timer !== null;
  }

  add(news) {
    if (this.speed() !== "off") this.#queue.push(...news.scenes.map((scene) => ({ scene, news })));
    this.#queue.push({ news });
    if (!this.isPlaying) this.#advance();
  }

  // Shows scenes again. Each moment waits, since somebody wants to study it.
  recall(scenes, news, now) {
    const steps = scenes.map((scene) => ({ scene, news, isRecalled: true }));
    this.#queue.unshift(...steps, { news: now });
    this.next();
  }

  next() {
    this.#shownAt = 0;
    this.#advance();
  }

  skip() {
    const positions = this.#queue.filter((step) => !step.scene);
    // A game's result is not skipped on the way to the next game.
    const stop = positions.findIndex((step) => step.news.result && step !== positions.at(-1));
    const rest = stop < 0 ? [] : this.#queue.slice(this.#queue.indexOf(positions[stop]) + 1);
    this.#queue = [...(stop < 0 ? positions : positions.slice(0, stop + 1)), ...rest];
    this.next();
  }

  #pace() {
    const behind = this.#queue.filter((step) => step.scene).length;
    return SPEEDS[this.speed()] * (behind > BACKLOG ? BACKLOG / behind / 2 : 1);
  }

  #after(milliseconds) {
    this.#timer = setTimeout(() => this.#advance(), milliseconds);
  }

  #advance() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isWaiting] = [null, false];
    while (this.#queue.length) {
      const { scene, news } = this.#queue[0];
      const unseen = scene?.clears ? this.#shownAt + BEFORE_CLEARING * this.#pace() - Date.now() : 0;
      if (unseen > 0 && !this.#isHolding) {
        this.#isHolding = true;
        return this.#after(unseen);
      }
      const step = this.#queue.shift();
      this.#isHolding = false;
      if (scene) return this.#play(step);
      const isOvertaken = this.#queue.length > 0;
      this.#isWaiting = Boolean(news.result) && this.#queue.some((later) => later.news.game.id !== news.game.id);
      this.showPosition(news, MOVING * this.#pace(), { isOvertaken, waits: this.#isWaiting });
      if (this.#isWaiting) return;
    }
  }

  #play(step) {
    const { scene, news, isRecalled } = step;
    const following = this.#queue[0]?.scene;
    const isWorthAStop = (scene.is_moment && !scene.clears) || following?.clears;
    const isPlayer = news.table.seat !== null;
    this.#isWaiting = Boolean((scene.ends_hand && isPlayer) || (isWorthAStop && (isRecalled || this.speed() === "stop")));
    this.#shownAt = Date.now();
    // Whoever is about to gather what lies in the middle
    const taker = following?.clears ? following.table.zones[following.routes[0][1]].owner : null;
    this.showScene({ ...step, taker }, MOVING * this.#pace(), this.#isWaiting);
    if (!this.#isWaiting) this.#after(duration(scene, news) * this.#pace());
  }
}

function duration(scene, news) {
  if (scene.ends_hand) return LONGEST;
  if (scene.kind === "choice" && scene.seat === news.table.seat) return MOVING;
  const read = scene.kind === "ranking" || scene.kind === "points" ? scene.lines : scene.said;
  const least = Math.max(LEAST[scene.kind], scene.is_moment && !scene.clears ? A_MOMENT : 0);
  const rolling = scene.kind === "ranking" ? 2 * MOVING : 0;
  return Math.min(Math.max(least, read.join("").length * A_LETTER) + rolling, LONGEST);
}
