// What the store holds, and some ways in.

import { get, list } from "../api.js";
import { bar, disclosure, h, notice, number, plural, some, url } from "../dom.js";
import { legend } from "../evidence.js";
import { exportButtons } from "../exports.js";

const FOCI = 48;
const WORDINGS = [(x) => `what affects ${x}?`, (x) => `what does ${x} do?`, (x) => `what reduces ${x}?`];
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
    h("a", { href: url("/concept", { q: focus }) }, h("b", label), bar(support / foci[0].support), h("span.count", number(support)));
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

/** A question in each wording that this store has answers to. */
async function suggest(foci, examples) {
  const unused = foci.map(({ focus }) => focus);
  for (const wording of WORDINGS) {
    for (const focus of unused.slice(0, 6)) {
      if (!examples.isConnected) return;
      const q = wording(focus);
      const { total } = await list("ask", { q, limit: 1 }).catch(() => ({ total: 0 }));
      if (total < 2) continue;
      examples.append(h("a.chip", { href: url("/ask", { q }) }, q));
      unused.splice(unused.indexOf(focus), 1);
      break;
    }
  }
}

async function files() {
  const rows = await get("queries/documents", { page_size: 10_000 });
  const line = ({ source, documents }) =>
    h("p.file", { tabindex: -1 }, h("span", source.split(/[\\/]/).at(-1)), h("span.count", plural(documents, "document")));
  return some(h("div"), rows.sort((a, b) => b.documents - a.documents), line, 6, 50);
}
