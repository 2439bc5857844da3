// The search box. It completes the concept that is being typed, alone or at the end of a question.

import { get } from "./api.js";
import { fill, go, h, number, url } from "./dom.js";

const QUESTION = /\?|^(what|which|who|how|why|does|do|did|is|are|can)\s/i;
const PAUSE_MILLISECONDS = 80;
const LONGEST_NAME = 3;

const input = document.querySelector("#search");
const listbox = document.querySelector("#completions");
let options = [];
let active = -1;
let timer;
let turn = 0;

export function showQuery(text) {
  input.value = text;
  close();
}

function submit(text) {
  close();
  // Text that turns out to name no concept is passed on to /ask.
  if (text) go(url(QUESTION.test(text) || /(^|\s)X(\s|$)/.test(text) ? "/ask" : "/concept", { q: text }));
}

async function complete(text) {
  const words = text.trimStart().split(/\s+/);
  const asking = QUESTION.test(text);
  // The longest ending that starts a name wins: "what lowers blood pr" is about blood pressure.
  for (let start = asking ? Math.max(1, words.length - LONGEST_NAME) : 0; start < words.length; start++) {
    const prefix = words.slice(start).join(" ").toLowerCase();
    const rows = prefix.length > (start ? 1 : 0) ? await get("queries/complete", { prefix, limit: 8 }) : [];
    const lead = words.slice(0, start).map((word) => `${word} `).join("");
    if (rows.length) return rows.map((row) => ({ ...row, lead }));
  }
  return [];
}

function show(found) {
  options = found;
  const draw = (option, index) =>
    h(
      "li",
      { role: "option", id: `completion-${index}`, onclick: () => submit(option.lead + option.name) },
      h("span", option.lead, h("b", option.label)),
      h("span.count", number(option.support)),
    );
  fill(listbox, found.map(draw)).hidden = !found.length;
  input.ariaExpanded = String(found.length > 0);
  activate(-1);
}

function activate(index) {
  active = index;
  [...listbox.children].forEach((item, position) => (item.ariaSelected = String(position === index)));
  if (index < 0) input.removeAttribute("aria-activedescendant");
  else input.setAttribute("aria-activedescendant", `completion-${index}`);
}

function close() {
  turn++;
  clearTimeout(timer);
  show([]);
}

input.addEventListener("input", () => {
  const mine = ++turn;
  clearTimeout(timer);
  activate(-1);
  timer = setTimeout(async () => {
    const found = await complete(input.value).catch(() => []);
    if (mine === turn) show(found);
  }, PAUSE_MILLISECONDS);
});
input.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    event.preventDefault();
    activate(((active + 1 + step + options.length + 1) % (options.length + 1)) - 1);
  } else if (event.key === "Escape") close();
});
input.addEventListener("blur", close);
listbox.addEventListener("mousedown", (event) => event.preventDefault()); // so that the box keeps the focus
input.form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(active < 0 ? input.value.trim() : options[active].lead + options[active].name);
});
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, select, textarea")) {
    event.preventDefault();
    input.focus();
    input.select();
  }
});
