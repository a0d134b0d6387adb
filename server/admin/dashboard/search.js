// @ts-check
import { ask } from "./api.js";
import { element, fault, make, part, table } from "./dom.js";
import { number, place } from "./format.js";
import { middle, reveal } from "./map.js";

/** @typedef {{ref: string, record: string, count: number, name: string, owner: string, space: string, x: number, y: number}} Match */

const output = part("matches");

part("search").onsubmit = async (event) => {
  event.preventDefault();
  const { x, y, space } = middle();
  output.replaceChildren(make("p", { className: "faded" }, "Searching…"));
  try {
    /** @type {{matches: Match[], more: boolean}} */
    const { matches, more } = await ask("search", { query: { for: element("search-for", HTMLInputElement).value, from: place(x, y, space) } });
    const count = more ? `The first ${matches.length}. headless find lists them all.` : `${matches.length || "Nothing"} found.`;
    output.replaceChildren(make("p", { className: "faded" }, count));
    if (matches.length) output.append(table(["record", "count", "place", "owner", "RefNum"], matches.map(row)));
  } catch (error) {
    output.replaceChildren(fault(error));
  }
};

/** @param {Match} m */
function row(m) {
  const link = make("button", { type: "button", className: "link", onclick: () => reveal(m.x, m.y, m.space) }, place(m.x, m.y, m.space));
  return [m.name ? `${m.record} “${m.name}”` : m.record, number(m.count), link, m.owner, m.ref];
}
