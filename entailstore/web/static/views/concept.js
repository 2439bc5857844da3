// A concept's hierarchy as an outline, beside the answers of the chosen meaning.

import { bar, fill, h, number, remember, template, url } from "../dom.js";
import { emptyHierarchy, heading, lineage, loadHierarchy, meaningOf, meaningPanel, search } from "../hierarchy.js";

const FIRST = 8;
const STEP = 30;

export async function draw({ q, at }) {
  const hierarchy = await loadHierarchy(q);
  if (!hierarchy) return { redirect: url("/ask", { q }) };
  const top = heading(hierarchy, q, "concept");
  if (!hierarchy.roots.length) return { title: hierarchy.label, content: [top, emptyHierarchy(hierarchy)] };

  const panel = h("section.card.panel", { "aria-label": "The chosen meaning" });
  const tree = h("ul.outline", { role: "tree", "aria-label": "Meanings, general to specific", onkeydown: move });
  const finder = h("input.filter", { type: "search", placeholder: "Find a wording", "aria-label": "Find a wording" });
  const items = new WeakMap();
  const most = hierarchy.roots[0].names.size;

  /** A meaning stands under each of its parents. Its own children are made when it is first opened. */
  function item(node) {
    const toggle = h("span.toggle", { onclick: (event) => (event.stopPropagation(), open(element, !isOpen(element))) });
    const size = [bar(node.names.size / most), h("span.count", number(node.names.size))];
    const row = h("div.row", { onclick: () => activate(element) }, toggle, template(node.meaning, hierarchy.focus), size);
    const name = `${node.meaning}, ${node.names.size} answers`;
    const state = { "aria-selected": "false", "aria-expanded": node.children.length > 0 && "false" };
    const element = h("li", { role: "treeitem", tabindex: -1, "aria-label": name, ...state }, row);
    items.set(element, node);
    return element;
  }

  function extend(list, nodes, count) {
    const whole = nodes.length <= count + 1;
    list.append(...(whole ? nodes : nodes.slice(0, count)).map(item));
    if (whole) return list;
    const row = h("div.row.rest", h("span.toggle"), `${number(nodes.length - count)} more`);
    const more = h("li", { role: "treeitem", tabindex: -1 }, row);
    row.addEventListener("click", () => {
      const last = more.previousElementSibling;
      more.remove();
      extend(list, nodes.slice(count), STEP);
      focus(last.nextElementSibling);
    });
    list.append(more);
    return list;
  }

  function open(element, wanted = true) {
    if (!element.ariaExpanded) return;
    if (!groupOf(element)) element.append(extend(h("ul", { role: "group" }), items.get(element).children, FIRST));
    element.ariaExpanded = String(wanted);
    groupOf(element).hidden = !wanted;
  }

  function select(element) {
    for (const other of tree.querySelectorAll("[aria-selected=true]")) other.ariaSelected = "false";
    element.ariaSelected = "true";
    makeTabStop(element);
    open(element);
    fill(panel, meaningPanel(hierarchy, items.get(element), (node) => activate(reveal(node))));
  }

  function activate(element) {
    select(element);
    focus(element);
    remember({ at: items.get(element).meaning });
    const stacked = panel.offsetLeft < tree.parentElement.offsetLeft + tree.offsetWidth;
    if (stacked || panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
  }

  function reveal(node) {
    if (finder.value) showMatches((finder.value = ""));
    let element;
    for (const step of lineage(node)) {
      if (element) open(element);
      const list = element ? groupOf(element) : tree;
      const find = () => [...list.children].find((child) => items.get(child) === step);
      while (!find()) list.lastElementChild.firstElementChild.click();
      element = find();
    }
    return element;
  }

  function showMatches(text) {
    extend(fill(tree), text.trim() ? search(hierarchy, text) : hierarchy.roots, 2 * FIRST);
    if (tree.firstElementChild) makeTabStop(tree.firstElementChild);
  }

  function makeTabStop(element) {
    for (const other of tree.querySelectorAll("[tabindex='0']")) other.tabIndex = -1;
    element.tabIndex = 0;
  }

  function focus(element) {
    if (!element) return;
    makeTabStop(element);
    element.focus({ preventScroll: true });
    element.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  /** The keys of WAI-ARIA's tree view. */
  function move(event) {
    const here = event.target;
    const visible = [...tree.querySelectorAll("li")].filter((element) => !element.closest("[hidden]"));
    const press = () => here.firstElementChild.click();
    const action = {
      ArrowDown: () => focus(visible[visible.indexOf(here) + 1]),
      ArrowUp: () => focus(visible[visible.indexOf(here) - 1]),
      ArrowRight: () => (isOpen(here) ? focus(groupOf(here).firstElementChild) : open(here)),
      ArrowLeft: () => (isOpen(here) ? open(here, false) : focus(here.parentElement.closest("li"))),
      Home: () => focus(visible[0]),
      End: () => focus(visible.at(-1)),
      Enter: press,
      " ": press,
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  finder.addEventListener("input", () => showMatches(finder.value));
  showMatches("");
  const first = reveal(meaningOf(hierarchy, at));
  select(first);
  const side = h("section.card.side", h("header", h("h2", "General to specific"), finder), tree);
  return {
    title: hierarchy.label,
    content: [top, h("div.columns", side, panel)],
    shown: () => (tree.scrollTop = Math.max(0, first.offsetTop - tree.clientHeight / 2)),
  };
}

const isOpen = (element) => element.ariaExpanded === "true";
const groupOf = (element) => element.querySelector(":scope > ul");
