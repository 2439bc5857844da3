// What the store holds, and some ways in.

import { get } from "../api.js";
import { bar, disclosure, h, notice, number, plural, some, url } from "../dom.js";
import { legend } from "../evidence.js";
import { exportButtons } from "../exports.js";

const FOCI = 48;
const CANDIDATES = 12;
const QUESTIONS = {
  "X reduce _": "what reduces _?",
  "X cause _": "what causes _?",
  "_ affect X": "what does _ affect?",
};
const COUNTS = ["documents", "sentences", "propositions", "concepts", "templates", "edges"];

export async function draw() {
  const status = await get("status");
  if (!status.documents) {
    const advice = notice("Fill it with `entailstore load PATH`, or try `entailstore demo`. Then reload this page.");
    return { content: h("section.blank", h("h1", "The store is empty"), advice) };
  }
  const foci = await get("foci", { limit: FOCI });
  const examples = h("div.chips");
  const tile = ({ focus, label, support }) =>
    h("a", { href: url("/concept", { q: focus }), title: label }, h("b", label), bar(support / foci[0].support), h("span.count", number(support)));
  const buttons = exportButtons({ route: "foci", parameters: { limit: 10_000 }, queries: () => [["foci", { limit: FOCI }]] });
  const content = [
    h(
      "section.hero",
      h("h1", "What do your documents say?"),
      h("p", "Open a concept to read it from general to specific, or ask a question. Every answer shows its sentences."),
      examples,
    ),
    h("dl.card.counts", COUNTS.map((name) => h("div", h("dt", name), h("dd", number(status[name]))))),
    status.unlearned > 0 &&
      notice(`${plural(status.unlearned, "concept")} had no hierarchy yet. If no load is running, run \`entailstore learn\`.`),
    h("header.heading", h("div", h("h2", "The best supported concepts")), buttons),
    h("div.card.foci", foci.map(tile)),
    h(
      "div.sides",
      h("section.card.stack", h("h2", "How answers are marked"), legend()),
      h("section.card.stack", disclosure("files", h("h2", "Loaded files"), files)),
    ),
  ];
  function shown() {
    document.querySelector(".files").open = true;
    suggest(foci, examples);
  }
  return { content, shown };
}

/** Each question, about the leading concept that has most meanings below it, so that it has answers. */
async function suggest(foci, examples) {
  const unused = new Set(foci.slice(0, CANDIDATES).map(({ focus }) => focus));
  const questions = [];
  for (const [pattern, question] of Object.entries(QUESTIONS)) {
    let best = { size: 0 };
    for (const focus of unused) {
      if (!examples.isConnected) return;
      const below = await get("queries/children", { template: pattern.split("_").join(focus) }).catch(() => []);
      if (below.length > best.size) best = { focus, size: below.length };
    }
    if (unused.delete(best.focus)) questions.push(question.split("_").join(best.focus));
  }
  examples.append(...questions.map((q) => h("a.chip", { href: url("/ask", { q }) }, q)));
}

async function files() {
  const rows = await get("queries/documents", { page_size: 10_000 });
  const line = ({ source, documents }) =>
    h("p.file", { tabindex: -1 }, h("span", source.split(/[\\/]/).at(-1)), h("span.count", plural(documents, "document")));
  return some(h("div"), rows.sort((a, b) => b.documents - a.documents), line, 6, 50);
}
