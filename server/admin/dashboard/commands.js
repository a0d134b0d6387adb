// @ts-check
// The form is built from the server's own list of commands.
import { ask, Locked } from "./api.js";
import { element, fault, make, part, table } from "./dom.js";
import { unlock } from "./lock.js";

/**
 * @typedef {{name: string, help: string, optional: boolean}} Param
 * @typedef {{name: string, group: string, help: string, detail: string, params: Param[] | null, grave: boolean}} Command
 * @typedef {{text: string, columns?: string[], rows?: string[][]}} Answer
 */

const [form, names, output] = [part("command"), element("command-name", HTMLSelectElement), part("answer")];
const inputs = () => [...form.querySelectorAll("input")];
/** @type {Command[]} */
let commands = [];

export async function loadCommands() {
  if (commands.length) return;
  commands = await ask("commands");
  names.replaceChildren(...[...new Set(commands.map((c) => c.group))].map((label) =>
    make("optgroup", { label }, ...commands.filter((c) => c.group === label).map((c) => make("option", {}, c.name)))));
  showForm([]);
}

/**
 * Fills in the form, and leaves running it to the operator.
 * @param {string} name
 * @param {string[]} args
 */
export function prepare(name, args) {
  // Teleport on a player and then Teleport here on a cell make one command.
  const typed = names.value === name ? inputs().map((input) => input.value) : [];
  names.value = name;
  showForm(args.map((arg, i) => arg || typed[i]));
  (inputs().find((input) => !input.value) ?? form.querySelector("button"))?.focus();
}

/** @param {(string | undefined)[]} args */
function showForm(args) {
  const command = commands[names.selectedIndex];
  part("command-help").textContent = `${command.help} ${command.detail}`;
  part("command-params").replaceChildren(...(command.params ?? []).map((p, i) => make("label", {},
    make("input", { name: p.name, value: args[i] ?? "", required: !p.optional, autocomplete: "off", placeholder: p.optional ? `${p.name} (optional)` : p.name }),
    make("span", { className: "faded" }, p.help))));
}

/**
 * @param {Command} command
 * @param {string[]} args
 * @returns {Promise<boolean>}
 */
function confirmed(command, args) {
  const dialog = element("confirm", HTMLDialogElement);
  part("confirm-what").textContent = `${[command.name, ...args].join(" ").trim()}?`;
  part("confirm-why").textContent = `${command.help} ${command.detail}`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/**
 * @param {Command} command
 * @param {string[]} body
 * @returns {Promise<Answer>}
 */
async function run(command, body) {
  try {
    return await ask(`commands/${command.name}`, { body });
  } catch (error) {
    if (error instanceof Locked && (await unlock())) return run(command, body);
    throw error;
  }
}

names.onchange = () => showForm([]);
form.onsubmit = async (event) => {
  event.preventDefault();
  const [command, args] = [commands[names.selectedIndex], inputs().map((input) => input.value)];
  if (command.grave && !(await confirmed(command, args))) return;
  const button = element("run", HTMLButtonElement);
  button.disabled = true;
  try {
    const { text, columns, rows } = await run(command, args);
    output.replaceChildren(make("p", {}, text));
    if (columns && rows) output.append(table(columns, rows));
  } catch (error) {
    output.replaceChildren(fault(error));
  }
  button.disabled = false;
};
