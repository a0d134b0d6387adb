// @ts-check
// Fetches the game, shows how far that has got, and runs it.

/** @typedef {new () => {importObject: WebAssembly.Imports, run(program: WebAssembly.Instance): Promise<void>}} Runtime */

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (cover.querySelector("progress"));
const line = /** @type {HTMLElement} */ (cover.querySelector("[role=status]"));
const reload = /** @type {HTMLButtonElement} */ (cover.querySelector("button"));

/** Shows the first failure, which is the cause of any others. @param {string} text */
function fail(text) {
  if (cover.classList.contains("failed")) return;
  cover.classList.add("failed");
  line.textContent = text;
  cover.hidden = reload.hidden = false;
}

/** Returns the game as a response that moves the bar as it is read. */
async function download() {
  const response = await fetch("game.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const total = Number(response.headers.get("Unpacked-Length"));
  let received = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const meter = new TransformStream({
    transform(piece, next) {
      received += piece.length;
      if (total) {
        bar.value = received / total;
        line.textContent = received < total ? `Fetching the game: ${Math.floor(100 * bar.value)}%` : "Starting";
      }
      next.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(meter), { headers: { "Content-Type": "application/wasm" } });
}

async function start() {
  if (!("WebAssembly" in globalThis) || !document.createElement("canvas").getContext("webgl2")) {
    return fail("The game needs WebAssembly and WebGL 2. Turn on this browser’s graphics acceleration, or try another browser.");
  }
  const go = new /** @type {Runtime} */ (Reflect.get(globalThis, "Go"))();
  const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);
  cover.hidden = true;
  await go.run(instance);
  fail("The game has stopped. Reload the page to play again.");
}

reload.addEventListener("click", () => location.reload());
// The game reads the invitation once, and a new fragment alone loads nothing.
addEventListener("hashchange", () => location.reload());
// cmd/game sends this before it gives up.
addEventListener("farfield-failure", (event) => fail(`The game has stopped: ${/** @type {CustomEvent<string>} */ (event).detail}.`));
start().catch((/** @type {Error} */ error) => fail(`The game could not be loaded. Check your connection, and reload the page.\n\n${error.message}`));
