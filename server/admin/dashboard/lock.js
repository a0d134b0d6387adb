// @ts-check
import { ask, keepToken, Locked } from "./api.js";
import { element, part } from "./dom.js";

const dialog = element("unlock", HTMLDialogElement);
const input = element("token", HTMLInputElement);

/** Takes the token out of a link, so that it stays out of bookmarks and shared addresses. */
export function adoptLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  keepToken(token);
  history.replaceState(null, "", location.pathname);
}

/**
 * Asks for the token until it is right, or the operator gives up.
 * @returns {Promise<boolean>}
 */
export function unlock() {
  [input.value, dialog.returnValue, part("unlock-fault").textContent] = ["", "", ""];
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "right"), { once: true }));
}

dialog.onsubmit = async (event) => {
  event.preventDefault();
  keepToken(input.value.trim());
  let complaint = "that is not this server's token";
  try {
    if ((await ask("vitals")).unlocked) return dialog.close("right");
  } catch (error) {
    if (error instanceof Error && !(error instanceof Locked)) complaint = error.message;
  }
  keepToken(null);
  part("unlock-fault").textContent = complaint;
};
part("unlock-cancel").onclick = () => dialog.close();
