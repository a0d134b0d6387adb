// @ts-check
// Every string reaches the page through these, as text and never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => element(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string[]} columns
 * @param {(Node | string)[][]} rows
 */
export function table(columns, rows) {
  return make("table", {},
    make("tr", {}, ...columns.map((column) => make("th", {}, column))),
    ...rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell)))));
}

/**
 * @param {string} value
 * @param {...(Node | string)} name
 */
export const pair = (value, ...name) => make("div", {}, make("dt", {}, ...name), make("dd", {}, value));

/** @param {string} colour */
export function swatch(colour) {
  const made = make("i", { className: "swatch" });
  made.style.background = colour;
  return made;
}

/** @param {unknown} error */
export const fault = (error) => make("p", { className: "fault" }, error instanceof Error ? error.message : String(error));
