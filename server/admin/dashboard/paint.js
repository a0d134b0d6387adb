// @ts-check
import { number } from "./format.js";

/**
 * @typedef {{x: number, y: number, node?: string, instances: number, bytes: number, cells: number[]}} Region
 * @typedef {{name: string, x: number, y: number, operator?: boolean}} Player
 * @typedef {{space: string, regions: Region[], players: Player[], spaces: {name: string, players: number}[]}} SpaceMap
 * @typedef {{x: number, y: number, player?: string}} Selection A tile, and whoever is on it.
 */

export const cellTiles = 32;
const regionCells = 16;
export const regionTiles = cellTiles * regionCells;

/** In the server's order of states. */
export const states = [
  { name: "wanted", colour: "#b79be0" }, { name: "loading", colour: "#6fb7d1" }, { name: "active", colour: "#3d7550" },
  { name: "idle", colour: "#2a3f45" }, { name: "saving", colour: "#f08a6c" }, { name: "unloaded", colour: "#4a3338" },
];
export const [playerColour, operatorColour] = ["#ffe39a", "#ffffff"];
const [paper, faded, well] = ["#f1ead6", "#9aaba4", "#0b1113"];
const statePixels = new Uint32Array(
  Uint8Array.from(states.flatMap(({ colour }) => [1, 3, 5, 7].map((at) => parseInt(`${colour}ff`.slice(at, at + 2), 16)))).buffer);

// Below this many pixels a region is a speck, and its cells are not drawn.
const smallestRegion = 16;
const maxLabels = 300;

/**
 * Returns the place in the world, in cells, and the state of one of a region's cells.
 * @param {Region} region
 * @param {number} packed
 */
export function cellOf(region, packed) {
  const place = packed >> 3;
  return { x: region.x * regionCells + (place % regionCells), y: region.y * regionCells + Math.floor(place / regionCells), state: packed & 7 };
}

/** One frame of the map. */
export class Painting {
  /**
   * @param {import("./camera.js").Camera} camera
   * @param {CanvasRenderingContext2D} pen
   */
  constructor(camera, pen) {
    this.pen = pen;
    this.scale = camera.scale;
    this.width = camera.width;
    this.height = camera.height;
    const [west, north] = camera.toTiles(0, 0);
    this.west = west;
    this.north = north;
  }

  /** @param {number} x */
  left(x) { return (x - this.west) * this.scale; }
  /** @param {number} y */
  top(y) { return (y - this.north) * this.scale; }

  /**
   * Reports whether any of a square of tiles is in view.
   * @param {number} x
   * @param {number} y
   */
  shows(x, y, side = 0) {
    return this.left(x + side) >= 0 && this.left(x) <= this.width && this.top(y + side) >= 0 && this.top(y) <= this.height;
  }

  /**
   * @param {SpaceMap} map
   * @param {Selection | undefined} selection
   */
  paint(map, selection) {
    const { pen } = this;
    Object.assign(pen.canvas, { width: this.width * devicePixelRatio, height: this.height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    const regions = map.regions.filter((r) => this.shows(r.x * regionTiles, r.y * regionTiles, regionTiles));
    let spacing = regionTiles;
    while (spacing * this.scale < 24) spacing *= 4;
    this.grid(spacing, "#1a2629");
    if (regionTiles * this.scale < smallestRegion) {
      this.specks(regions);
    } else {
      this.cells(regions);
      if (cellTiles * this.scale >= 7) this.grid(cellTiles, "#0b111366");
      this.borders(regions);
    }
    this.players(map.players.filter((p) => this.shows(p.x, p.y)));
    if (selection) this.selection(selection);
    this.ruler();
  }

  /**
   * @param {number} tiles
   * @param {string} colour
   */
  grid(tiles, colour) {
    const { pen } = this;
    pen.fillStyle = colour;
    for (let x = Math.ceil(this.west / tiles) * tiles; this.left(x) < this.width; x += tiles) pen.fillRect(Math.floor(this.left(x)), 0, 1, this.height);
    for (let y = Math.ceil(this.north / tiles) * tiles; this.top(y) < this.height; y += tiles) pen.fillRect(0, Math.floor(this.top(y)), this.width, 1);
  }

  /** @param {Region[]} regions */
  specks(regions) {
    const side = Math.max(regionTiles * this.scale, 3);
    for (const r of regions) {
      this.pen.fillStyle = states[r.cells.some((packed) => (packed & 7) === 2) ? 2 : 3].colour;
      this.pen.fillRect(this.left((r.x + 0.5) * regionTiles) - side / 2, this.top((r.y + 0.5) * regionTiles) - side / 2, side, side);
    }
  }

  /**
   * Each cell is one pixel of an image, which is far quicker than a rectangle each.
   * @param {Region[]} regions
   */
  cells(regions) {
    const side = cellTiles * this.scale;
    const [west, north] = [Math.floor(this.west / cellTiles), Math.floor(this.north / cellTiles)];
    const image = new ImageData(Math.ceil(this.width / side) + 1, Math.ceil(this.height / side) + 1);
    const { width, height } = image;
    const pixels = new Uint32Array(image.data.buffer);
    for (const region of regions) {
      for (const packed of region.cells) {
        const cell = cellOf(region, packed);
        const x = cell.x - west;
        const y = cell.y - north;
        if (x >= 0 && y >= 0 && x < width && y < height) pixels[y * width + x] = statePixels[cell.state];
      }
    }
    const sheet = new OffscreenCanvas(width, height);
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = false;
    this.pen.drawImage(sheet, this.left(west * cellTiles), this.top(north * cellTiles), width * side, height * side);
  }

  /** @param {Region[]} regions */
  borders(regions) {
    const { pen } = this;
    for (const r of regions) {
      const [left, top] = [Math.floor(this.left(r.x * regionTiles)), Math.floor(this.top(r.y * regionTiles))];
      const [right, bottom] = [Math.floor(this.left((r.x + 1) * regionTiles)), Math.floor(this.top((r.y + 1) * regionTiles))];
      pen.strokeStyle = pen.fillStyle = r.node ? nodeColour(r.node) : "#56726f";
      pen.strokeRect(left + 0.5, top + 0.5, right - left, bottom - top);
      if (r.node && right - left >= 90) pen.fillText(r.node, left + 6, top + 15, right - left - 12);
    }
  }

  /** @param {Player[]} players */
  players(players) {
    const { pen } = this;
    const radius = Math.min(Math.max(Math.sqrt(this.scale) * 4.5, 1.5), 5);
    pen.strokeStyle = well;
    for (const p of players) {
      const [left, top] = [this.left(p.x), this.top(p.y)];
      pen.fillStyle = p.operator ? operatorColour : playerColour;
      if (radius < 2.5) {
        pen.fillRect(left - radius, top - radius, 2 * radius, 2 * radius);
        continue;
      }
      pen.beginPath();
      pen.arc(left, top, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
    if (players.length <= maxLabels) this.names(players, radius);
  }

  /**
   * Names each player, or crowd, whose label covers no other.
   * @param {Player[]} players
   * @param {number} radius
   */
  names(players, radius) {
    const { pen } = this;
    /** @type {{name: string, others: number, left: number, right: number, top: number}[]} */
    const crowds = [];
    for (const p of players.toSorted((a, b) => a.name.localeCompare(b.name))) {
      const [left, top] = [this.left(p.x), this.top(p.y)];
      const crowd = crowds.find((c) => Math.hypot(c.left - left, c.top - top) < 20);
      if (crowd) Object.assign(crowd, { others: crowd.others + 1, right: Math.max(crowd.right, left) });
      else crowds.push({ name: p.name, others: 0, left, right: left, top });
    }
    Object.assign(pen, { fillStyle: paper, lineWidth: 3, lineJoin: "round", strokeStyle: `${well}b0` });
    for (const crowd of crowds) {
      const text = crowd.others ? `${crowd.name} +${crowd.others}` : crowd.name;
      const left = crowd.right + radius + 8;
      const right = left + pen.measureText(text).width + radius;
      if (crowds.some((other) => other.left < right && left < other.right && Math.abs(other.top - crowd.top) < 12)) continue;
      crowd.right = right;
      pen.strokeText(text, left, crowd.top + 4);
      pen.fillText(text, left, crowd.top + 4);
    }
  }

  /** @param {Selection} selection */
  selection({ x, y, player }) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: paper, lineWidth: 1.5 });
    pen.beginPath();
    pen.arc(this.left(x), this.top(y), player ? 9 : 3, 0, 2 * Math.PI);
    const corner = (/** @type {number} */ tiles) => Math.floor(tiles / cellTiles) * cellTiles;
    if (!player) pen.rect(this.left(corner(x)), this.top(corner(y)), cellTiles * this.scale, cellTiles * this.scale);
    pen.stroke();
  }

  ruler() {
    const { pen } = this;
    const most = 120 / this.scale;
    const decade = 10 ** Math.floor(Math.log10(most));
    const tiles = decade * ([5, 2].find((step) => step * decade <= most) ?? 1);
    pen.fillStyle = faded;
    pen.fillRect(12, this.height - 13, tiles * this.scale, 2);
    pen.fillText(`${number(tiles)} tiles`, 12, this.height - 19);
  }
}

/** @param {string} node */
export function nodeColour(node) {
  const hash = [...node].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return `hsl(${(hash * 137.5) % 360} 60% 62%)`;
}
