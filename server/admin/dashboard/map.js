// @ts-check
import { ask, Locked, poll } from "./api.js";
import { Camera } from "./camera.js";
import { element, fault, make, part, swatch } from "./dom.js";
import { exterior, some } from "./format.js";
import { inspect } from "./inspector.js";
import { cellOf, cellTiles, operatorColour, Painting, playerColour, states } from "./paint.js";

const canvas = element("map", HTMLCanvasElement);
const spaces = element("space", HTMLSelectElement);
const goTo = element("go-to", HTMLInputElement);
const camera = new Camera(canvas, repaint, select);
// In pixels to a tile: a few cells fill the map.
const closeUp = 1.5;

/** The space that is wanted, which map follows. */
let space = exterior;
/** @type {import("./paint.js").SpaceMap} */
let map = { space, regions: [], players: [], spaces: [] };
/** @type {import("./paint.js").Selection | undefined} */
let selection;
let frame = 0;

export const refreshMap = poll(async () => {
  const asked = space;
  try {
    const answer = await ask("map", { query: { space } });
    if (asked !== space) return;
    map = answer;
  } catch (error) {
    if (!(error instanceof Locked)) part("map-note").replaceChildren(fault(error));
    return;
  }
  space = map.space;
  const followed = map.players.find((p) => p.name === selection?.player);
  if (followed) {
    // The map keeps up with a player for as long as they are left in its middle.
    if (camera.x === selection?.x && camera.y === selection.y) camera.lookAt(followed.x, followed.y, camera.scale);
    selection = { x: followed.x, y: followed.y, player: followed.name };
  }
  if (!camera.steered) fit();
  describe();
  repaint();
  await inspect(map, selection);
});

/** Returns the middle of the map. */
export const middle = () => ({ x: camera.x, y: camera.y, space });

/**
 * Shows a tile of any space, and selects it.
 * @param {number} x
 * @param {number} y
 * @param {string} inSpace
 * @param {string} [player]
 */
export function reveal(x, y, inSpace, player) {
  enter(inSpace);
  selection = { x, y, player };
  camera.lookAt(x, y, Math.max(camera.scale, closeUp));
  canvas.scrollIntoView({ block: "nearest" });
}

/** @param {string} name */
function enter(name) {
  if (name !== space) map = { ...map, space: name, regions: [], players: [] };
  [space, selection, camera.steered] = [name, undefined, false];
  refreshMap();
}

function repaint() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    const pen = canvas.getContext("2d");
    if (pen && camera.width) new Painting(camera, pen).paint(map, selection);
  });
}

/** Shows every cell, until the operator next moves the map. */
function fit() {
  let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const region of map.regions) {
    for (const packed of region.cells) {
      const { x, y } = cellOf(region, packed);
      [west, north, east, south] = [Math.min(west, x), Math.min(north, y), Math.max(east, x + 1), Math.max(south, y + 1)];
    }
  }
  if (west > east) [west, north, east, south] = [-8, -8, 8, 8];
  const scale = (0.85 * Math.min(camera.width / (east - west), camera.height / (south - north))) / cellTiles;
  camera.lookAt(((west + east) / 2) * cellTiles, ((north + south) / 2) * cellTiles, Math.min(scale, 4 * closeUp));
  camera.steered = false;
}

/**
 * Selects the player nearest to a click, or else the cell. A second click lets go.
 * @param {number} x
 * @param {number} y
 */
function select(x, y) {
  let reach = 8 / camera.scale;
  /** @type {import("./paint.js").Selection} */
  let found = { x, y };
  for (const p of map.players) {
    const distance = Math.hypot(p.x - x, p.y - y);
    if (distance < reach) [reach, found] = [distance, { x: p.x, y: p.y, player: p.name }];
  }
  const key = (/** @type {typeof found} */ s) => s.player ?? [s.x, s.y].map((tiles) => Math.floor(tiles / cellTiles)).join();
  selection = selection && key(selection) === key(found) ? undefined : found;
  camera.steered = true;
  repaint();
  inspect(map, selection);
}

function describe() {
  const cells = map.regions.reduce((total, region) => total + region.cells.length, 0);
  part("map-note").textContent = cells
    ? [some(map.players.length, "player"), some(cells, "cell"), some(map.regions.length, "region")].join(" · ")
    : "Nothing is loaded here, since nobody is near.";
  // Replacing the choices would close the list while it is open.
  if (document.activeElement === spaces) return;
  const listed = map.spaces.some((s) => s.name === space) ? map.spaces : [...map.spaces, { name: space, players: map.players.length }];
  spaces.replaceChildren(...listed.map((s) => make("option", { value: s.name, selected: s.name === space }, `${s.name} (${some(s.players, "player")})`)));
}

part("go").onsubmit = (event) => {
  event.preventDefault();
  const text = goTo.value.trim();
  const spot = /^(-?[\d.]{1,12})\s*,\s*(-?[\d.]{1,12})\s*(?:@(.+))?$/.exec(text);
  const player = map.players.find((p) => p.name.localeCompare(text, undefined, { sensitivity: "accent" }) === 0);
  if (player) reveal(player.x, player.y, space, player.name);
  else if (spot && Number.isFinite(+spot[1] + +spot[2])) reveal(+spot[1], +spot[2], spot[3] ?? exterior);
  else if (text === exterior || text.includes(":")) enter(text);
  else goTo.setCustomValidity("Nobody of that name is in this space. A place is like 120,-40 or 16,19@interior:0:0:6.");
  goTo.reportValidity();
};
goTo.oninput = () => goTo.setCustomValidity("");
spaces.onchange = () => enter(spaces.value);
part("zoom-in").onclick = () => camera.zoom(2);
part("zoom-out").onclick = () => camera.zoom(0.5);
part("fit").onclick = fit;
part("legend").append(...[...states, { name: "player", colour: playerColour }, { name: "operator", colour: operatorColour }]
  .map(({ name, colour }) => make("li", {}, swatch(colour), name)));
