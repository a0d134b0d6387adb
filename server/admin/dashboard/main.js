// @ts-check
import { ask, keepToken, Locked, poll } from "./api.js";
import { loadCommands } from "./commands.js";
import { part } from "./dom.js";
import { span } from "./format.js";
import { showGauges } from "./gauges.js";
import { adoptLink, unlock } from "./lock.js";
import { refreshMap } from "./map.js";
import { showNodes } from "./nodes.js";
import "./search.js";

const ticksPerSecond = 20;
const main = part("main");
let unlocked = false;
let prompted = false;

adoptLink();
addEventListener("hashchange", adoptLink);

const refresh = poll(async () => {
  /** @type {import("./gauges.js").Vitals} */
  let vitals;
  try {
    vitals = await ask("vitals");
    await loadCommands();
  } catch (error) {
    return error instanceof Locked ? showLocked() : showHealth("lost", "No answer", `${error instanceof Error ? error.message : error}. Trying again…`);
  }
  showLock(vitals.unlocked);
  // A link cannot carry the token.
  part("pages").hidden = !vitals.local;
  if (vitals.trouble) showHealth("strained", "In trouble", vitals.trouble);
  else if (vitals.status.tick_p99_ms > 1000 / ticksPerSecond) showHealth("strained", "Ticks are late");
  else if (vitals.status.pressure) showHealth("strained", "Short of memory");
  else showHealth("well", "Running");
  part("uptime").textContent = `${location.host}, up for ${span(vitals.ticks / ticksPerSecond)}`;
  if (main.hidden) refreshMap();
  main.hidden = false;
  showGauges(vitals);
  showNodes(vitals.status.cluster);
});

/**
 * @param {"well" | "strained" | "lost"} level
 * @param {string} label
 */
function showHealth(level, label, trouble = "") {
  // Rewriting the same words would have a screen reader repeat them.
  if (part("health").textContent !== label) Object.assign(part("health"), { className: `pill ${level}`, textContent: label });
  if (part("trouble").textContent !== trouble) Object.assign(part("trouble"), { hidden: !trouble, textContent: trouble });
  main.classList.toggle("stale", level === "lost");
}

/** @param {boolean} open */
function showLock(open) {
  unlocked = open;
  part("lock").textContent = open ? "Lock" : "Unlock";
}

function showLocked() {
  main.hidden = true;
  showLock(false);
  showHealth("strained", "Locked");
  if (!prompted) unlock().then(refresh);
  prompted = true;
}

part("lock").onclick = async () => {
  if (unlocked) keepToken(null);
  else await unlock();
  refresh();
};
