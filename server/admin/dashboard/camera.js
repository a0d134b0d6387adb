// @ts-check

// In pixels to a tile: from the whole exterior to a few paces.
const [minScale, maxScale] = [1e-5, 24];
// A press that moves less than this many pixels is a click.
const clickSlack = 4;

/** What a canvas shows, steered by mouse, touch and keys. Its middle is at x, y, in tiles. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** Whether the operator has moved it since it was last fitted. */
  steered = false;
  /** @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();
  #travelled = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} moved
   * @param {(x: number, y: number) => void} clicked is given tiles.
   */
  constructor(canvas, moved, clicked) {
    this.canvas = canvas;
    this.moved = moved;
    new ResizeObserver(moved).observe(canvas);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(2 ** (-event.deltaY / (event.deltaMode ? 10 : 300)), event.offsetX, event.offsetY);
    }, { passive: false });
    canvas.ondblclick = (event) => this.zoom(4, event.offsetX, event.offsetY);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
      this.#travelled = this.#pointers.size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#travelled < clickSlack) clicked(...this.toTiles(event.offsetX, event.offsetY));
    };
    canvas.onkeydown = (event) => this.#press(event);
  }

  get width() { return this.canvas.clientWidth; }
  get height() { return this.canvas.clientHeight; }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {[number, number]}
   */
  toTiles(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.y + (top - this.height / 2) / this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  lookAt(x, y, scale) {
    Object.assign(this, { x, y, scale: Math.min(Math.max(scale, minScale), maxScale), steered: true });
    this.moved();
  }

  /**
   * Zooms about a pixel.
   * @param {number} factor
   */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.toTiles(left, top);
    this.lookAt(x, y, this.scale * factor);
    this.#pan(left - this.width / 2, top - this.height / 2);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    this.lookAt(this.x - right / this.scale, this.y - down / this.scale, this.scale);
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, offsetX: x, offsetY: y }) {
    const from = this.#pointers.get(pointerId);
    if (!from) return;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== from);
    this.#pointers.set(pointerId, { x, y });
    this.#travelled += Math.hypot(x - from.x, y - from.y);
    if (other) this.zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(from.x - other.x, from.y - other.y) || 1), other.x, other.y);
    else this.#pan(x - from.x, y - from.y);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = 80;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowLeft: () => this.#pan(step, 0), ArrowRight: () => this.#pan(-step, 0),
      ArrowUp: () => this.#pan(0, step), ArrowDown: () => this.#pan(0, -step),
      "+": () => this.zoom(2), "=": () => this.zoom(2), "-": () => this.zoom(0.5),
    };
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}
