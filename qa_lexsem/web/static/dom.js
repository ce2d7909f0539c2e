// Building blocks of all pages. Text only ever becomes text nodes, never HTML.

export const $ = (selector) => document.querySelector(selector);

/** Children may be nested lists; those that are false, null or empty are left out. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const muted = (text, tag = "span") => element(tag, { className: "muted" }, text);
export const note = (...text) => muted(text, "p");
export const failure = (error) => element("p", { className: "error", role: "alert" }, error.message);
export const folded = (summary, ...content) => element("details", {}, element("summary", {}, summary), content);
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

export const link = (text, query, className = "") =>
  element("a", { href: `/?${new URLSearchParams(query)}`, className }, text);
export const wordLink = (word, className) => link(word, { q: word, browse: "" }, className);

export const number = (n) => n.toLocaleString("en");
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Never 0% or 100%: nothing that is learnt from text is certain. */
export const percent = (chance) => (chance < 0.01 ? "under 1%" : `${Math.min(Math.round(chance * 100), 99)}%`);

/** Keeps some of the page's state in its address, where a reload or a copied link finds it. */
export function remember(values) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(values)) address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}
