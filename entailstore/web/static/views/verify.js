// Checking a claim against the corpus.

import { get } from "../api.js";
import { go, h, notice, number, plural, some, url } from "../dom.js";
import { quote } from "../evidence.js";
import { exportButtons } from "../exports.js";

const VERDICTS = {
  supported: ["stated", "Supported"],
  contradicted: ["negated", "Contradicted"],
  mixed: ["hedged", "Mixed evidence"],
  "not found": ["unknown", "Not found"],
};

export async function draw({ q }) {
  const attributes = { "aria-label": "Claim", placeholder: "A sentence to check", maxlength: 1000, required: true };
  const input = h("input", { ...attributes, value: q, autocomplete: "off" });
  function submit(event) {
    event.preventDefault();
    go(url("/verify", { q: input.value.trim() }));
  }
  const refused = (error) => (error.status === 400 ? notice(error.message) : Promise.reject(error));
  const lead = "Write a statement, and read the sentences for and against it.";
  const content = [
    h("header.heading", h("div", h("h1", "Check a claim"), h("p.muted", lead))),
    h("form.entry", { onsubmit: submit }, input, h("button.primary", "Check")),
    q && (await get("verify", { q }).then(result, refused)),
  ];
  return { title: q ? `Claim: ${q}` : "Check a claim", content, shown: () => q || input.focus() };
}

function result({ claim, verdict, judge, judged, supporting, contradicting, related, notes }) {
  const [mark, label] = VERDICTS[verdict];
  const words = claim.match(/[\p{L}\p{N}]+/gu).join(" ").toLowerCase();
  const buttons = exportButtons({
    route: "verify",
    parameters: { q: claim },
    queries: () => [["claim_sentences", { search: words }]],
    caveat: "This is the loosest of the searches for candidates. A judge outside the database reads them.",
  });
  const side = (title, style, sentences) =>
    sentences.length > 0 &&
    some(h(`section.card.stack.${style}`, h("h2", title, h("span.count", number(sentences.length)))), sentences, quote, 6);
  const counts = `${supporting.length} for and ${contradicting.length} against, of ${plural(judged, "sentence")} read`;
  return [
    h(`div.verdict.${mark}`, h("div", h("h2", label), h("p", `${counts} by the judge “${judge}”`)), buttons),
    notes.map(notice),
    h("div.sides", side("For", "stated", supporting), side("Against", "negated", contradicting)),
    side("Related, but settling nothing", "unknown", related.map((found) => ({ ...found, probability: null }))),
  ];
}
