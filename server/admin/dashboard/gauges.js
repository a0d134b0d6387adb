// @ts-check
import { make, pair, part, swatch } from "./dom.js";
import { bytes, number, some, time } from "./format.js";

/**
 * @typedef {{name: string, value: number}} Figure
 * @typedef {{players: number, cells: number, instances: number, world_bytes: number, tick_ms: number}} Second
 * @typedef {object} Vitals
 * @property {Record<string, number> & {cluster?: import("./nodes.js").Cluster}} status
 * @property {number} ticks
 * @property {string} trouble
 * @property {Figure[]} memory
 * @property {Figure[]} systems
 * @property {Figure[]} phases
 * @property {Figure[]} queues
 * @property {number} bake_hits
 * @property {number} bake_misses
 * @property {Second[]} trend
 * @property {boolean} unlocked
 * @property {boolean} local
 */

const [grass, sky, sun, ember, plum, teal, stone] = ["#79b55c", "#6fb7d1", "#ffe39a", "#f08a6c", "#b79be0", "#4fc2a8", "#a9b8b0"];
const kindColours = [sky, grass, sun, teal, stone, plum, ember];
const rankedTimings = 7;

/** The latest answers, over which tick time is averaged. @type {Vitals[]} */
let recent = [];

/** @param {Vitals} vitals */
export function showGauges(vitals) {
  // A restarted server counts from zero.
  recent = [...recent.filter((old) => old.ticks < vitals.ticks).slice(-5), vitals];
  showTiles(vitals);
  showMemory(vitals);
  showTimings(vitals, recent.length > 1 ? recent[0] : undefined);
  part("queues").replaceChildren(...vitals.queues.map((q) => pair(number(q.value), q.name)));

  const lookups = vitals.bake_hits + vitals.bake_misses;
  part("bakes-note").textContent = lookups ? `${Math.round((100 * vitals.bake_hits) / lookups)}% hits in ${some(lookups, "look-up")}` : "no look-ups yet";
  part("bakes-bar").replaceChildren(segment(vitals.bake_hits / (lookups || 1), plum));
}

/** @param {Vitals} vitals */
function showTiles({ status, trend }) {
  /** @type {[string, string, string, keyof Second, string][]} */
  const tiles = [
    ["Players", number(status.players), some(status.connections, "connection"), "players", sun],
    ["Cells", number(status.cells_loaded), `in ${some(status.regions, "region")}`, "cells", grass],
    ["Instances", number(status.instances), `of ${some(status.records, "record")}`, "instances", teal],
    ["World data", bytes(status.world_bytes), `heap ${bytes(status.heap_bytes)}, ${some(status.goroutines, "goroutine")}`, "world_bytes", sky],
    ["Tick, 99th percentile", time(status.tick_p99_ms), "of the 50 ms that it has", "tick_ms", status.tick_p99_ms > 50 ? ember : plum],
  ];
  part("tiles").replaceChildren(...tiles.map(([name, value, note, key, colour]) =>
    make("div", { className: "card tile" },
      make("p", { className: "faded" }, name), make("strong", {}, value), make("p", { className: "faded" }, note),
      sparkline(trend.map((second) => second[key]), colour))));
}

/**
 * @param {number[]} values
 * @param {string} colour
 */
function sparkline(values, colour) {
  const space = "http://www.w3.org/2000/svg";
  const [right, top] = [Math.max(values.length - 1, 1), Math.max(...values) * 1.1 || 1];
  const line = values.map((value, i) => `${i},${(0.97 * (1 - value / top)).toFixed(3)}`).join(" ");
  const chart = document.createElementNS(space, "svg");
  chart.setAttribute("viewBox", `0 0 ${right} 1`);
  chart.setAttribute("preserveAspectRatio", "none");
  chart.style.color = colour;
  chart.appendChild(document.createElementNS(space, "polygon")).setAttribute("points", `0,1 ${line} ${right},1`);
  chart.appendChild(document.createElementNS(space, "polyline")).setAttribute("points", line);
  return chart;
}

/**
 * @param {number} share
 * @param {string} colour
 */
function segment(share, colour) {
  const made = make("i");
  Object.assign(made.style, { width: `${100 * share}%`, background: colour });
  return made;
}

/** @param {Vitals} vitals */
function showMemory({ status, memory }) {
  const budget = status.budget_bytes;
  part("memory-note").textContent = `${Math.round((100 * status.world_bytes) / budget)}% of ${bytes(budget)}`;
  part("memory-bar").replaceChildren(...memory.map((kind, i) => segment(kind.value / Math.max(budget, status.world_bytes), kindColours[i])));
  part("memory").replaceChildren(
    ...memory.map((kind, i) => pair(bytes(kind.value), swatch(kindColours[i]), kind.name)),
    pair(bytes(Math.max(budget - status.world_bytes, 0)), swatch("#0b1113"), "Free"));
}

/**
 * @param {Vitals} now
 * @param {Vitals | undefined} before
 */
function showTimings(now, before) {
  const ticks = Math.max(now.ticks - (before?.ticks ?? 0), 1);
  // The lists only grow, so an index names the same part in both.
  const rates = (/** @type {"systems" | "phases"} */ key, /** @type {string} */ colour) =>
    now[key].map(({ name, value }, i) => ({ name, colour, ms: Math.max(value - (before?.[key][i]?.value ?? 0), 0) / ticks / 1000 }));
  const parts = [...rates("systems", grass), ...rates("phases", sky)].sort((a, b) => b.ms - a.ms);
  const sum = (/** @type {{ms: number}[]} */ some) => some.reduce((total, { ms }) => total + ms, 0);
  const rest = parts.splice(rankedTimings);
  if (rest.length) parts.push({ name: some(rest.length, "other"), colour: stone, ms: sum(rest) });

  const longest = Math.max(...parts.map(({ ms }) => ms)) || 1;
  part("systems-note").replaceChildren(swatch(grass), "systems\u2003", swatch(sky), `engine\u2003${time(sum(parts))} a tick`);
  part("systems").replaceChildren(...parts.flatMap(({ name, colour, ms }) =>
    [make("dt", {}, name), make("dd", { className: "stack" }, segment(ms / longest, colour)), make("dd", {}, time(ms))]));
}
