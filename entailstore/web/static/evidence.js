// Answers, the propositions behind them, and the sentences behind those.

import { get } from "./api.js";
import { disclosure, h, number, plural, some, sum, url } from "./dom.js";

const MARKS = {
  stated: ["stated", "A sentence says it in these very words."],
  inferred: ["inferred", "It follows from what a sentence says."],
  hedged: ["hedged", "A sentence says that it may be so."],
  negated: ["contradicted", "A sentence denies it."],
  null_result: ["no effect", "A sentence reports no significant difference."],
};
const PARTS = ["subject", "predicate", "object"];
const SENTENCES = 100;

export const isFor = (row) => row.stance === "affirmed" || row.stance === "hedged";
const markOf = (row) => (row.stance !== "affirmed" ? row.stance : row.inferred ? "inferred" : "stated");

export function badge(mark, count) {
  const [label, title] = MARKS[mark];
  const counted = count ? " The number adds up the sources of each wording." : "";
  return h(`span.badge.${mark}`, { title: title + counted }, label, count && h("b", number(count)));
}

export function legend() {
  return h("dl.legend", Object.entries(MARKS).map(([mark, [, meaning]]) => [h("dt", badge(mark)), h("dd", meaning)]));
}

/** One answer, which opens to its evidence. `statement` is what a "Why?" link asks to have explained. */
export function answer(rows, statement) {
  const byMark = Map.groupBy(rows, markOf);
  const badges = Object.keys(MARKS)
    .filter((mark) => byMark.has(mark))
    .map((mark) => badge(mark, sum(byMark.get(mark), (row) => row.documents)));
  const wordings = [...new Set(rows.filter(isFor).map((row) => row.predicate))].slice(0, 4).join(" · ");
  const summary = [h("span.name", h("b", rows[0].label), h("span.via", wordings)), h("span.badges", badges)];
  // Each stance is shown before any is repeated, so that what is against an answer is never behind a button.
  const firsts = [...Map.groupBy(rows, (row) => row.stance).values()].map(([first]) => first);
  const ordered = [...new Set([...firsts, ...rows])];
  const name = rows[0][rows[0].focus === rows[0].subject ? "object" : "subject"];
  const about = rows[0].focus ? name : rows[0].answer;
  return disclosure("answer", summary, () => [
    some(h("div.propositions"), ordered, proposition, 4, 8),
    h(
      "p.links",
      statement && h("a", { href: url("/explain", { q: statement }) }, "Why does this follow?"),
      h("a", { href: url("/concept", { q: about }) }, `All about ${about}`),
    ),
  ]);
}

/** A proposition with its sentences, which are fetched unless the row came with them. */
export function proposition(row) {
  const denial = !isFor(row) && h("span.not", row.stance === "negated" ? "not " : "not shown to ");
  const triple = h("span.triple", h("mark.subject", row.subject), " ", denial, h("mark.predicate", row.predicate), " ");
  triple.append(h("mark.object", row.object));
  const remarks = [
    row.inferred && row.confidence && `confidence ${row.confidence.toFixed(2)}`,
    row.narrower && "about something narrower",
    plural(row.documents, "source"),
  ];
  const heading = h("header", badge(markOf(row)), triple, h("span.muted", remarks.filter(Boolean).join(" · ")));
  const quotes = h("div.quotes");
  const { subject, predicate, object, stance } = row;
  const whole = row.evidence?.length >= row.support;
  Promise.resolve(whole ? row.evidence : get("evidence", { subject, predicate, object, stance, limit: SENTENCES })).then(
    (found) => some(quotes, withoutCopies(found), quote, 2, 10),
    (error) => quotes.append(h("p.muted", error.message)),
  );
  return h(`section.proposition.${markOf(row)}`, { tabindex: -1 }, heading, quotes);
}

function withoutCopies(evidence) {
  const wordings = [...Map.groupBy(evidence, (found) => found.sentence).values()];
  return wordings.map(([first, ...copies]) => ({ ...first, copies: copies.map((copy) => copy.document) }));
}

export function quote(found) {
  const name = found.title || found.document;
  const isWeb = /^https?:\/\//i.test(found.url);
  return h(
    "figure.quote",
    { tabindex: -1 },
    h("blockquote", highlighted(found)),
    h(
      "figcaption",
      found.qualifiers?.map((text) => h("span.qualifier", text)),
      isWeb ? h("a", { href: found.url, target: "_blank", rel: "noopener noreferrer" }, name) : h("span", name),
      name !== found.document && h("span", found.document),
      found.copies?.length > 0 && h("span", { title: found.copies.join("\n") }, "repeated elsewhere"),
      found.probability && h("span", `confidence ${found.probability.toFixed(2)}`),
    ),
  );
}

function highlighted({ sentence, start, spans = [] }) {
  const characters = [...sentence]; // offsets count code points, and JavaScript's strings don't
  // Where parts overlap, as in "lowers the risk of", the shorter one shows.
  const parts = PARTS.map((name, index) => ({ name, from: spans[2 * index] - start, to: spans[2 * index + 1] - start }));
  parts.sort((a, b) => a.to - a.from - (b.to - b.from));
  const runs = [];
  characters.forEach((character, index) => {
    const name = parts.find(({ from, to }) => from <= index && index < to)?.name;
    if (runs.length && runs.at(-1).name === name) runs.at(-1).text += character;
    else runs.push({ name, text: character });
  });
  return runs.map(({ name, text }) => (name ? h(`mark.${name}`, text) : text));
}
