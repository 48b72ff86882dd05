export const byId = (id) => document.getElementById(id);
export const spoken = (name) => String(name).replaceAll("_", " ");
// A first word that has capitals of its own, as "iPod" has, is left alone.
export const capital = (text) => (/^\S*\p{Lu}/u.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

// Children go in as nodes or as text, never as markup.
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes.filter(Boolean));
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

// Fails with the server's own words, and with `status` unless the server was out of reach.
export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body ? post : {}).catch(() => {
    throw new Error("The server is out of reach.");
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}
