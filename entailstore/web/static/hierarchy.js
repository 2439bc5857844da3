// A concept's meanings as a graph, and what the two views of it share.

import { get } from "./api.js";
import { fill, h, number, plural, some, sum, template, url } from "./dom.js";
import { answer, isFor } from "./evidence.js";
import { downloadLink, exportButtons } from "./exports.js";

const HEDGED_WEIGHT = 0.6;
let last;

/** Resolves to null for a name that the store does not know. Switching between a concept's views fetches it once. */
export async function loadHierarchy(q) {
  if (last?.q !== q || Date.now() - last.at > 60_000) {
    const concept = await get("concept", { q }).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    if (!concept) return null;
    last = { q, at: Date.now(), hierarchy: linked(concept) };
  }
  return last.hierarchy;
}

function linked({ meanings, ...concept }) {
  const nodes = new Map(meanings.map((row, id) => [row.meaning, { ...row, id: `n${id}`, children: [], names: new Set() }]));
  const kinds = new Map();
  for (const node of nodes.values()) {
    node.parents = node.parents.map((label) => nodes.get(label)).filter(Boolean);
    for (const parent of node.parents) parent.children.push(node);
    for (const row of node.answers) if (row.kind && !kinds.has(row.answer)) kinds.set(row.answer, row.kind);
  }
  for (const node of nodes.values()) {
    const above = reach(node, "parents");
    for (const row of node.answers) for (const each of isFor(row) ? above : [node]) each.names.add(row.answer);
  }
  const fullest = (a, b) => b.names.size - a.names.size;
  for (const node of nodes.values()) node.children.sort(fullest);
  const roots = [...nodes.values()].filter((node) => !node.parents.length).sort(fullest);
  return { ...concept, nodes, roots, kinds };
}

/** A node, and all that its "parents" or "children" lead to. */
function reach(node, direction) {
  const found = new Set([node]);
  for (const each of found) for (const next of each[direction]) found.add(next);
  return [...found];
}

/** From a root down to `node`, by the surest parents. */
export const lineage = (node) => (node.parents.length ? [...lineage(node.parents[0]), node] : [node]);

/** The meaning of a template, or else the fullest one. */
export function meaningOf({ nodes, roots }, text) {
  return nodes.get(text) ?? [...nodes.values()].find((node) => node.synonyms.includes(text)) ?? roots[0];
}

export function search({ nodes }, text) {
  const wanted = text.trim().toLowerCase();
  const holds = (label) => label.toLowerCase().includes(wanted);
  const found = [...nodes.values()].filter((node) => holds(node.meaning) || node.synonyms.some(holds));
  return found.sort((a, b) => holds(b.meaning) - holds(a.meaning) || b.names.size - a.names.size);
}

/** The rows of each answer, best first. Affirmed and hedged facts flow up, and denials down. */
function answersAt(node, focus) {
  const flowing = (direction, keep) =>
    reach(node, direction)
      .slice(1)
      .flatMap((other) => other.answers.filter(keep).map((row) => ({ ...row, inferred: true })));
  const denials = flowing("parents", (row) => row.stance === "negated" && node.names.has(row.answer));
  const weight = (row) => (isFor(row) ? row.documents * (row.stance === "hedged" ? HEDGED_WEIGHT : 1) : 0);
  const isWorded = ({ predicate }) => [`X ${predicate} ${focus}`, `${focus} ${predicate} X`].includes(node.meaning);
  const own = node.answers.map((row) => ({ ...row, inferred: !isWorded(row) }));
  const rows = [...own, ...flowing("children", isFor), ...denials].sort((a, b) => weight(b) - weight(a));
  return [...Map.groupBy(rows, (row) => row.answer).values()].sort((a, b) => sum(b, weight) - sum(a, weight));
}

export function heading(hierarchy, q, view) {
  const { focus, label, nodes, narrower } = hierarchy;
  const propositions = sum([...nodes.values()], (node) => node.answers.length);
  function tab(name, text) {
    // The other view opens on the meaning that is chosen when it is clicked.
    const onclick = (event) => (event.currentTarget.search = location.search);
    return h("a", { href: url(`/${name}`, { q }), "aria-current": name === view && "page", onclick }, text);
  }
  const buttons = exportButtons({
    route: "tree",
    parameters: { q },
    queries: () => [["hierarchy", { focus }], ["stated", { focus }]],
    more: view === "graph" && downloadLink("SVG", "picture", { q }),
  });
  const chip = (name) => h("a.chip", { href: url(`/${view}`, { q: name }) }, name);
  return h(
    "header.heading",
    h("div", h("h1", label), h("p.muted", `${plural(propositions, "proposition")} in ${plural(nodes.size, "meaning")}`)),
    h("nav.tabs", { "aria-label": "Views" }, tab("concept", "Hierarchy"), tab("graph", "Graph")),
    buttons,
    narrower.length > 0 && some(h("div.chips", h("span.label", "Narrower")), narrower, chip, 5, 40),
  );
}

/** All that one meaning holds. `choose` is called with a more general or more specific one. */
export function meaningPanel({ focus, kinds }, node, choose, { specific = false } = {}) {
  const link = (other) => h("button.chip", { type: "button", onclick: () => choose(other) }, template(other.meaning, focus));
  const related = (label, items, draw) => items.length > 0 && some(h("div.chips", h("span.label", label)), items, draw, 4, 30);
  const answers = answersAt(node, focus);
  const list = h("div.answers");
  const filter = h("input.filter", { type: "search", placeholder: "Filter", "aria-label": "Filter the answers" });
  const one = (rows) => answer(rows, node.meaning.replace(/^X | X$/, (gap) => gap.replace("X", () => rows[0].answer)));

  function group([kind, members]) {
    if (members.length === 1) return one(members[0]);
    const title = h("h3", kind, h("span.count", number(members.length)));
    return some(h("section.kind", title), members, one, 4, 30);
  }
  function drawAnswers() {
    const wanted = filter.value.trim().toLowerCase();
    const kindOf = (rows) => kinds.get(rows[0].answer);
    const kept = answers.filter((rows) => `${rows[0].label} ${kindOf(rows) ?? ""}`.toLowerCase().includes(wanted));
    // A kind stands where its best answer would.
    some(fill(list), [...Map.groupBy(kept, (rows) => kindOf(rows) ?? rows)], group, 20, 60);
    if (!kept.length) list.append(h("p.muted", "No answer."));
  }
  filter.addEventListener("input", drawAnswers);
  drawAnswers();
  return [
    h("h2", template(node.meaning, focus)),
    related("Same as", node.synonyms, (text) => h("span.chip", template(text, focus))),
    related("Entails", node.parents, link),
    specific && related("Entailed by", node.children, link),
    h(
      "div.toolbar",
      h("b", plural(answers.length, "answer")),
      h("a", { href: url("/ask", { q: node.meaning }) }, "Ask, with narrower concepts"),
      answers.length > 10 && filter,
    ),
    list,
  ];
}

export function emptyHierarchy({ narrower }) {
  return h("p.notice", "Nothing is stated of this concept itself.", narrower.length > 0 && " Try a narrower one.");
}
