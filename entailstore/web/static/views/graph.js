// A concept's entailment graph. It starts with the fullest meanings and unfolds on demand, so any size stays readable.

import { fill, h, number, remember, url } from "../dom.js";
import { emptyHierarchy, heading, lineage, loadHierarchy, meaningOf, meaningPanel, search } from "../hierarchy.js";
import cytoscape from "../vendor/cytoscape-3.35.1.min.js";

const AT_FIRST = 14;
const STEP = 8;
const [WIDTH, HEIGHT, COLUMN, ROW] = [222, 30, 272, 36];
const CHARACTERS = 26;
const READABLE_ZOOM = 0.85;

export async function draw({ q, at }) {
  const hierarchy = await loadHierarchy(q);
  if (!hierarchy) return { redirect: url("/ask", { q }) };
  const top = heading(hierarchy, q, "graph");
  if (!hierarchy.roots.length) return { title: hierarchy.label, content: [top, emptyHierarchy(hierarchy)] };

  const label = "The entailment graph. Arrow keys pan; the panel beside it lists the chosen meaning's neighbours.";
  const canvas = h("div.canvas", { role: "img", "aria-label": label, tabindex: 0, onkeydown: pan });
  const panel = h("section.card.panel", { "aria-label": "The chosen meaning" });
  const finder = h("input.filter", { type: "search", placeholder: "Find a wording", "aria-label": "Find a wording" });
  const tally = h("span.muted", { role: "status" });
  const shown = new Set();
  const show = (node) => lineage(node).forEach((each) => shown.add(each));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const restyle = () => cy.style(style());
  let cy, chosen;

  function reset() {
    shown.clear();
    for (const node of search(hierarchy, "")) if (shown.size < AT_FIRST) show(node);
  }

  /** Redraw, keeping the node `anchor` where it is on the screen. */
  function redraw(anchor) {
    const before = anchor && cy.$id(anchor).nonempty() && { ...cy.$id(anchor).renderedPosition() };
    cy.batch(() => {
      cy.elements().remove();
      cy.add(elements(hierarchy, shown));
      cy.$id(chosen.id).addClass("chosen").connectedEdges().addClass("chosen");
    });
    const after = before && cy.$id(anchor).renderedPosition();
    if (after) cy.panBy({ x: before.x - after.x, y: before.y - after.y });
    tally.textContent = `${number(shown.size)} of ${number(hierarchy.nodes.size)} meanings. Arrows point to the general.`;
  }

  function choose(node) {
    show((chosen = node));
    redraw(node.id);
    fill(panel, meaningPanel(hierarchy, node, visit, { specific: true }));
  }

  function visit(node) {
    const byKeyboard = panel.contains(document.activeElement);
    choose(node);
    remember({ at: node.meaning });
    cy.center(cy.$id(node.id));
    if (byKeyboard) panel.querySelector("button, a").focus({ preventScroll: true });
  }

  function unfold(nodes) {
    nodes.filter((node) => !shown.has(node)).slice(0, STEP).forEach(show);
  }

  function tap({ target }) {
    const { node, rest, under } = target.data();
    if (rest) {
      unfold(rest);
      return redraw(under);
    }
    if (node === chosen || !ownChildren(node).some((child) => shown.has(child))) unfold(ownChildren(node));
    choose(node);
    remember({ at: node.meaning });
  }

  function fit(least = 0) {
    cy.fit(undefined, 20);
    if (cy.zoom() > 1) cy.zoom(1).center();
    if (cy.zoom() >= least) return;
    const { x1, y1, w } = cy.elements().boundingBox();
    const left = Math.max(20, (cy.width() - w * least) / 2);
    cy.viewport({ zoom: least, pan: { x: left - x1 * least, y: 20 - y1 * least } });
  }

  function zoom(factor) {
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  }

  function pan(event) {
    const [x, y] = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key] ?? [];
    if (x === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    cy.panBy({ x: 80 * x, y: 80 * y });
  }

  function find(event) {
    event.preventDefault();
    const found = search(hierarchy, finder.value);
    if (found.length) visit(found[(found.indexOf(chosen) + 1) % found.length]);
    else tally.textContent = "No meaning has that wording.";
  }

  function start() {
    const options = { minZoom: 0.1, maxZoom: 2, autoungrabify: true, autounselectify: true, boxSelectionEnabled: false };
    cy = cytoscape({ container: canvas, style: style(), ...options });
    cy.on("tap", "node", tap);
    cy.on("mouseover mouseout", "node", ({ type, target }) => {
      canvas.classList.toggle("pointing", type === "mouseover");
      canvas.title = (type === "mouseover" && target.data("node")?.meaning) || "";
    });
    dark.addEventListener("change", restyle);
    reset();
    choose(meaningOf(hierarchy, at));
    fit(READABLE_ZOOM);
    const { x2, y2 } = cy.$id(chosen.id).renderedBoundingBox();
    if (x2 > cy.width() || y2 > cy.height()) cy.center(cy.$id(chosen.id));
  }

  const button = (text, name, onclick) => h("button.button", { type: "button", "aria-label": name, onclick }, text);
  const controls = h(
    "header",
    h("form", { onsubmit: find }, finder),
    h(
      "div.actions",
      button("−", "Zoom out", () => zoom(0.8)),
      button("+", "Zoom in", () => zoom(1.25)),
      button("Fit", null, () => fit()),
      button("Reset", null, () => (reset(), choose(hierarchy.roots[0]), remember({ at: null }), fit(READABLE_ZOOM))),
    ),
  );
  return {
    title: `${hierarchy.label}: graph`,
    content: [top, h("div.columns", h("section.card.side", controls, canvas, h("footer", tally)), panel)],
    shown: start,
    leave: () => (dark.removeEventListener("change", restyle), cy.destroy()),
  };
}

const ownChildren = (node) => node.children.filter((child) => child.parents[0] === node);

/** A tree from left to right by each meaning's surest parent, with its other parents as dashed edges. */
function elements({ roots, focus }, shown) {
  const [nodes, edges] = [[], []];
  const most = roots[0].names.size;
  const link = (source, target, classes) => edges.push({ data: { source, target }, classes });
  let row = 0;

  function place(siblings, depth, under) {
    const position = () => ({ x: depth * COLUMN, y: row * ROW });
    for (const node of siblings.filter((each) => shown.has(each))) {
      const own = ownChildren(node);
      const open = own.some((child) => shown.has(child));
      const label = `${shortened(node.meaning, focus)}  (${number(node.names.size)})${own.length && !open ? " ▸" : ""}`;
      const weight = Math.sqrt(node.names.size / most);
      nodes.push({ data: { id: node.id, node, label, weight }, position: position() });
      node.parents.forEach((parent, index) => shown.has(parent) && link(node.id, parent.id, index ? "also" : ""));
      if (open) place(own, depth + 1, node.id);
      else row++;
    }
    const rest = siblings.filter((each) => !shown.has(each));
    if (!rest.length) return;
    const id = `rest-${under}`;
    nodes.push({ data: { id, rest, under, label: `${number(rest.length)} more` }, position: position(), classes: "rest" });
    if (under) link(id, under, "rest");
    row++;
  }
  place(roots, 0);
  return [...nodes, ...edges];
}

/** Where a meaning is too long for its node, the focus gives way first. */
function shortened(meaning, focus) {
  if (meaning.length <= CHARACTERS) return meaning;
  const text = meaning.startsWith("X ") ? meaning.replace(` ${focus}`, " …") : meaning.replace(`${focus} `, "… ");
  return text.length <= CHARACTERS ? text : `${text.slice(0, CHARACTERS - 1)}…`;
}

function style() {
  const page = getComputedStyle(document.body);
  const [ink, muted, line, accent, card, pale, full] = ["ink", "muted", "edge", "accent", "card", "pale", "full"].map(
    (name) => page.getPropertyValue(`--${name}`).trim(),
  );
  const rules = {
    node: {
      label: "data(label)", shape: "round-rectangle", width: WIDTH, height: HEIGHT, color: ink, "font-size": 13,
      "font-family": page.fontFamily, "text-valign": "center", "border-width": 1, "border-color": line,
    },
    "node[weight]": { "background-color": `mapData(weight, 0, 1, ${pale}, ${full})` },
    "node.rest": { "background-color": card, "border-style": "dashed", color: muted },
    "node.chosen": { "background-color": accent, "border-color": accent, color: card, "font-weight": "bold" },
    edge: {
      width: 1.2, "line-color": line, "target-arrow-color": line, "target-arrow-shape": "triangle", "arrow-scale": 0.8,
      "curve-style": "round-taxi", "taxi-direction": "leftward", "taxi-turn": 20, "taxi-radius": 8, events: "no",
      "source-endpoint": "270deg", "target-endpoint": "90deg",
    },
    "edge.rest": { "target-arrow-shape": "none" },
    "edge.also": { "curve-style": "straight", "line-style": "dashed", opacity: 0.3 },
    "edge.chosen": { "line-color": accent, "target-arrow-color": accent, opacity: 1, "z-index": 1 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
