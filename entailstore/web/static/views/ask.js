// The answers to a question.

import { list } from "../api.js";
import { go, h, notice, number, plural, template, url } from "../dom.js";
import { answer } from "../evidence.js";
import { exportButtons } from "../exports.js";

const PAGE = 30;
const MAX_LISTED = 100;
const FILTERS = {
  min_confidence: ["Confidence", { "": "any", 0.7: "0.7+", 0.9: "0.9+" }],
  min_documents: ["Sources", { "": "any", 2: "2+", 5: "5+" }],
};

export async function draw({ q, offset, min_confidence, min_documents, kind }) {
  const parameters = { q, min_confidence, min_documents, kind };
  const { rows, total, asked, notes, suggestions } = await list("ask", { ...parameters, offset, limit: PAGE });
  const start = Number(offset ?? 0);
  const filled = (x) => (asked.slot === "subject" ? [x, asked.predicate, asked.focus] : [asked.focus, asked.predicate, x]);
  const pattern = asked && filled("X").join(" ");
  const groups = [...Map.groupBy(rows, (row) => row.answer).values()];
  const focus = asked?.focus ?? rows.find((row) => !row.narrower)?.focus;

  function queries() {
    const distinct = (values) => [...new Set(values.map((value) => JSON.stringify(value)))].slice(0, MAX_LISTED).map(JSON.parse);
    const foci = distinct([focus ?? q, ...rows.map((row) => row.focus)]);
    const forms = distinct(rows.map((row) => [row.predicate, row.object === row.focus ? "subject" : "object"]));
    const inferring = asked ? [["inferred", { ...asked, focus: foci }], ["negated", asked]] : [];
    return [...inferring, ["stated", { focus: foci, forms }], ["scope", { focus: foci[0] }]];
  }

  function select([name, [label, choices]]) {
    const onchange = (event) => go(url("/ask", { ...parameters, [name]: event.target.value }));
    const options = Object.entries({ [parameters[name] ?? ""]: `${parameters[name]}+`, ...choices }).sort();
    const option = ([value, text]) => h("option", { value, selected: value === (parameters[name] ?? "") }, text);
    return h("label", `${label} `, h("select", { onchange }, options.map(option)));
  }

  const caveat = "A wording that no graph holds is scored outside the database; `stated` then gives the rows.";
  const reading = [plural(total, "answer"), pattern && [" to ", template(pattern, asked.focus)]];
  const page = (text, to) => h("a.button", { href: url("/ask", { ...parameters, offset: to || null }) }, text);
  const concept = focus && h("a.button", { href: url("/concept", { q: focus, at: pattern }) }, "Hierarchy");
  const chip = (name) => h("a.chip", { href: url("/concept", { q: name }) }, name);
  const filtered = total > 0 || min_confidence || min_documents;
  const content = [
    h(
      "header.heading",
      h("div", h("h1", q), h("p.muted", reading)),
      exportButtons({ route: "ask", parameters: { ...parameters, limit: 0 }, queries, caveat, more: concept }),
    ),
    notes.filter((note) => !note.startsWith("Showing ")).map(notice),
    suggestions.length > 0 && h("div.chips", suggestions.map(chip)),
    !total && !notes.length && notice("Nothing in the store states, entails or denies that."),
    filtered && h("div.toolbar", h("span.muted", "A number adds up the sources of each wording."), Object.entries(FILTERS).map(select)),
    groups.length > 0 &&
      h("div.card.answers", groups.map((group) => answer(group, asked && filled(group[0].answer).join(" ")))),
    total > PAGE &&
      h(
        "nav.pages",
        { "aria-label": "Pages of answers" },
        start > 0 && page("Previous", Math.max(0, start - PAGE)),
        h("span.muted", `${number(Math.min(total, start + 1))}–${number(Math.min(total, start + PAGE))} of ${number(total)}`),
        start + PAGE < total && page("Next", start + PAGE),
      ),
  ];
  const shown = () => groups.length === 1 && (document.querySelector("details.answer").open = true);
  return { title: q, content, shown };
}
