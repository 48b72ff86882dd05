// The control for one of a game's options.
import { capital, el, spoken } from "./common.js";

export const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

export function optionInput({ name, value, min, max, one_of }, shown = value) {
  if (typeof value === "boolean") return el("input", { name, type: "checkbox", checked: shown });
  if (!one_of.length) return el("input", { name, type: "number", step: "any", required: true, min: min ?? "", max: max ?? "", value: shown });
  const choices = one_of.map((word) => el("option", { value: word }, String(word)));
  return Object.assign(el("select", { name }, choices), { value: shown });
}

export const optionField = ({ name, about }, input, note) =>
  el("label.field", {}, el("span", {}, capital(spoken(name)), el("small", {}, about), note), input);
