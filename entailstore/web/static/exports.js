// What every view offers: its data to download, and the Cypher behind it.

import { request, token } from "./api.js";
import { fill, h, notice, url } from "./dom.js";

/** `queries` returns [name, parameters] pairs. `caveat` says what happens outside the database. */
export function exportButtons({ route, parameters = {}, queries, caveat, more }) {
  const cypher = h("button.button", { type: "button", onclick: () => showCypher(queries(), caveat) }, "Cypher");
  return h("div.actions", more, downloadLink("CSV", route, { ...parameters, format: "csv" }), cypher);
}

export function downloadLink(label, route, parameters) {
  const href = url(`/api/${route}`, parameters);
  async function withToken(event) {
    if (!token.get()) return;
    event.preventDefault(); // a link can't send a header
    try {
      const response = await request(href);
      const name = response.headers.get("Content-Disposition").split('"')[1];
      const link = h("a", { href: URL.createObjectURL(await response.blob()), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    } catch (error) {
      openDialog("The download failed", notice(error.message));
    }
  }
  return h("a.button", { href, download: true, onclick: withToken }, label);
}

async function showCypher(queries, caveat) {
  const body = h("div");
  openDialog("The Cypher behind this view", h("p.muted", "Paste it into Neo4j Browser or cypher-shell. ", caveat), body);
  try {
    fill(body, await Promise.all(queries.map(script)));
  } catch (error) {
    fill(body, notice(error.message));
  }
}

async function script([name, parameters = {}]) {
  const values = Object.entries(parameters).map(([key, value]) => [key, value.map ? JSON.stringify(value) : value]);
  const text = await (await request(url(`/api/queries/${name}/cypher`, Object.fromEntries(values)))).text();
  const code = h("pre", { tabindex: 0 }, text);
  async function copy({ target }) {
    getSelection().selectAllChildren(code);
    // The clipboard is there only on localhost and over HTTPS.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    target.textContent = copied ? "Copied" : "Selected";
  }
  return h("section", h("header", h("h3", name), h("button.button", { type: "button", onclick: copy }, "Copy")), code);
}

function openDialog(title, ...content) {
  const close = h("button.button", { type: "button", onclick: () => dialog.close() }, "Close");
  const attributes = { "aria-label": title, closedby: "any", onclose: () => dialog.remove() };
  const dialog = h("dialog", attributes, h("header", h("h2", title), close), content);
  document.querySelector("main").append(dialog);
  dialog.showModal();
}
