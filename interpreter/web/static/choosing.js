// Shows what can be tapped for a move, and what is selected. The server says what is legal.
import { capital, el } from "./common.js";

// More numbers than this are asked for in a box.
const FEW_NUMBERS = 12;

// Only classes change, so that nothing moves under a finger.
export function markFelt(felt, choice, { toggle, play }) {
  for (const held of felt.querySelectorAll("button.held")) {
    const { name } = held.dataset;
    held.ariaPressed = choice.selected.includes(name);
    held.classList.toggle("marked", choice.marked.includes(name) && !choice.selected.includes(name));
    held.onclick = () => toggle(name);
  }
  for (const old of felt.querySelectorAll(".place")) old.remove();
  for (const { zone, move, label } of choice.places) {
    const name = String(zone);
    const onclick = () => (move === null ? toggle(name) : play(move));
    const place = el("button.place", { onclick, ariaLabel: capital(label), title: capital(label), data: { name } });
    if (move === null) place.ariaPressed = choice.selected.includes(name);
    felt.querySelector(`[data-zone="${zone}"]`)?.append(place);
  }
}

function amountBox({ title, buttons }, { toggle, play }) {
  const numbers = buttons.map((button) => button.number);
  const [min, max] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  const ariaLabel = `${title}, from ${min} to ${max}`;
  const oninput = () => box.setCustomValidity("");
  const box = el("input", { type: "number", min, max, step: "any", value: min, required: true, ariaLabel, oninput, data: { name: title } });
  const onsubmit = (event) => {
    event.preventDefault();
    const button = buttons[numbers.indexOf(box.valueAsNumber)];
    if (button) return button.move === null ? toggle(button.name) : play(button.move);
    box.setCustomValidity("That is not one of the choices.");
    box.reportValidity();
  };
  return el("form.row.amount", { onsubmit }, el("button.answer", {}, capital(title)), box, el("small", {}, `${min}–${max}`));
}

function rowNode(row, choice, actions) {
  const isChosen = (button) => choice.selected.includes(button.name);
  let { buttons } = row;
  if (buttons.length > FEW_NUMBERS && buttons.every((button) => button.number !== null)) {
    if (!buttons.some(isChosen)) return amountBox(row, actions);
    buttons = buttons.filter(isChosen);
  }
  return el("div.row", { role: "group", ariaLabel: row.title }, (choice.rows.length > 1 || choice.marked.length > 0) && el("small", {}, capital(row.title)), buttons.map((button) =>
    el("button.value", { onclick: () => actions.toggle(button.name), ariaPressed: isChosen(button), data: { name: button.name } }, button.label)));
}

export function answers(choice, actions) {
  const moves = choice.moves.map(({ move, label }) =>
    el("button.answer", { onclick: () => actions.play(move), data: { name: `move ${move}` } }, capital(label)));
  return [choice.rows.map((row) => rowNode(row, choice, actions)), moves];
}
