// The API's reference, drawn from its OpenAPI document.

import { request } from "../api.js";
import { h, url, withCode } from "../dom.js";

const prose = (text = "") => text.split("\n\n").map((paragraph) => h("p", withCode(paragraph)));

export async function draw() {
  const { info, paths } = await (await request("/openapi.json")).json();
  const content = [
    h(
      "header.heading",
      h("div", h("h1", "HTTP API"), h("p.muted", `entailstore ${info.version}`)),
      h("div.actions", h("a.button", { href: "/openapi.json" }, "OpenAPI")),
    ),
    prose(info.description),
    Object.entries(paths).map(([path, { get }]) => route(path, get)),
  ];
  return { title: "HTTP API", content };
}

function route(path, { description, parameters = [] }) {
  const examples = parameters.filter(({ schema }) => schema.examples).map(({ name, schema }) => [name, schema.examples[0]]);
  const example = url(path, Object.fromEntries(examples));
  function line({ name, required, description, schema }) {
    const choices = schema.enum ? ` One of: ${schema.enum.join(", ")}.` : "";
    const usual = required ? "required" : "default" in schema ? `default ${schema.default}` : "";
    return h("tr", h("th", { scope: "row" }, h("code", name)), h("td", description, choices), h("td.muted", usual));
  }
  return h(
    "section.card.stack.route",
    h("h2", h("code", `GET ${path}`), !path.includes("{") && h("a", { href: example }, "Try it")),
    prose(description),
    parameters.length > 0 && h("table", parameters.map(line)),
  );
}
