// The chains from sentences to a statement.

import { list } from "../api.js";
import { h, notice, template, url } from "../dom.js";
import { proposition } from "../evidence.js";
import { exportButtons } from "../exports.js";

export async function draw({ q }) {
  const { rows, notes } = await list("explain", { q });

  function queries() {
    const propositions = rows.map((row) => [row.subject, row.predicate, row.object, row.stance]);
    const steps = rows.map((row) => row.steps.filter((step) => ["means", "entails"].includes(step.relation)));
    const ends = steps.find((chain) => chain.length);
    const path = ends ? [["path", { premise: ends[0].premise, hypothesis: ends.at(-1).hypothesis }]] : [];
    return [["evidence", { propositions }], ...path];
  }

  const more = h("a.button", { href: url("/verify", { q }) }, "Check as a claim");
  const caveat = "The path is that of the first inferred chain.";
  const content = [
    h(
      "header.heading",
      h("div", h("h1", q), h("p.muted", "From the sentences to the conclusion")),
      exportButtons({ route: "explain", parameters: { q }, queries, caveat, more }),
    ),
    notes.map(notice),
    rows.map(chain),
  ];
  return { title: `Why: ${q}`, content };
}

function chain(row) {
  const step = ({ premise, relation, hypothesis, confidence }) =>
    h(
      "li",
      template(premise, row.focus),
      h("span.relation", ` ${relation} `),
      template(hypothesis, row.focus),
      h("span.count", confidence.toFixed(2)),
    );
  const conclusion = h("li.conclusion", h("span.relation", "so "), h("b", row.conclusion));
  return h("article.card.chain", proposition(row), h("ol.steps", row.steps.map(step), conclusion));
}
