// @ts-check
import { ask } from "./api.js";
import { prepare } from "./commands.js";
import { make, pair, part } from "./dom.js";
import { bytes, number, place, some, span } from "./format.js";
import { cellTiles, regionTiles } from "./paint.js";

const inspector = part("inspector");
const [title, facts, offers] = [make("h3"), make("dl", { className: "pairs" }), make("div", { className: "bar" })];
inspector.append(title, facts, offers);
let latest = 0;
let offered = "";

/**
 * Describes what is selected on the map, and offers commands for it.
 * @param {import("./paint.js").SpaceMap} map
 * @param {import("./paint.js").Selection | undefined} selection
 */
export async function inspect(map, selection) {
  const turn = ++latest;
  if (!selection) {
    inspector.hidden = true;
    return;
  }
  const { x, y, player } = selection;
  const [tile, cell] = [place(x, y, map.space), place(x / cellTiles, y / cellTiles, map.space)];
  /** @type {{state: string, reason: string, seconds: number, instances: number, bytes: number} | undefined} */
  const report = await ask("cell", { query: { at: cell } }).catch(() => undefined);
  if (turn !== latest) return;

  const rows = [pair(tile, "Place")];
  if (player) rows.push(pair(cell, "Cell"));
  if (player && !map.players.some((p) => p.name === player)) rows.push(pair("has left this space", "Player"));
  if (report?.state) {
    rows.push(pair(`${report.state} for ${span(report.seconds)}`, "State"), pair(report.reason, "Why"),
      pair(`${some(report.instances, "instance")}, ${bytes(report.bytes)}`, "Cell holds"));
  } else if (report) {
    rows.push(pair("not loaded", "State"));
  }
  const region = map.regions.find((r) => r.x === Math.floor(x / regionTiles) && r.y === Math.floor(y / regionTiles));
  if (region) rows.push(pair(`${number(region.instances)} in ${bytes(region.bytes)}`, `Region [${region.x}, ${region.y}]`));
  if (region?.node) rows.push(pair(region.node, "Node"));

  title.textContent = player ?? `Cell ${cell}`;
  facts.replaceChildren(...rows);
  offer(player
    ? [["Teleport", "teleport", player], ["Kick", "kick", player], ["Ban", "ban", player]]
    : [["Teleport here", "teleport", "", tile], ["Clear", "clear", cell]]);
  inspector.hidden = false;
}

/** @param {string[][]} commands are each a label, a command and its arguments. */
function offer(commands) {
  // A button that was replaced every second would lose clicks and the focus.
  if (offered === JSON.stringify(commands)) return;
  offered = JSON.stringify(commands);
  offers.replaceChildren(...commands.map(([label, name, ...args]) => make("button", { type: "button", onclick: () => prepare(name, args) }, label)));
}
