// Draws the view that the URL names, and turns clicks on the explorer's own links into such URLs.

import { token } from "./api.js";
import { fill, go, h, notice } from "./dom.js";
import { showQuery } from "./search.js";

const VIEWS = ["ask", "concept", "graph", "explain", "verify", "docs"];
const RETRY_MILLISECONDS = 2000;

const main = document.querySelector("main");
let turn = 0;
let drawn;

const address = () => location.pathname + location.search;

/** A view module's `draw(parameters)` resolves to {title, content}, and perhaps `shown` and `leave`; or {redirect}. */
async function draw({ moved = false } = {}) {
  const mine = ++turn;
  const parameters = Object.fromEntries(new URLSearchParams(location.search));
  const name = VIEWS.find((each) => location.pathname === `/${each}`) ?? "home";
  if (!parameters.q && !["home", "verify", "docs"].includes(name)) return go("/", { replace: true });
  if (moved || !drawn) showQuery(name === "verify" ? "" : parameters.q ?? "");
  document.body.setAttribute("aria-busy", "true");
  const view = await import(`./views/${name}.js`)
    .then((module) => module.draw(parameters))
    .catch((error) => failure(error, mine));
  if (mine !== turn) return;
  if (view.redirect) return go(view.redirect, { replace: true });

  drawn?.leave?.();
  drawn = view;
  document.body.removeAttribute("aria-busy");
  document.title = view.title ? `${view.title} · entailstore` : "entailstore";
  fill(main, view.content).className = `view-${name}`;
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
  }
  if (moved) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  view.shown?.();
}

function failure(error, mine) {
  if (error.status === 401) return askForToken();
  if (error.status === 503) setTimeout(() => mine === turn && draw(), RETRY_MILLISECONDS);
  if (!error.status) console.error(error);
  const titles = { 400: "That could not be read", 404: "Not found", 409: "Nothing here yet", 503: "Reconnecting…" };
  const title = titles[error.status] ?? "Something went wrong";
  return { title, content: h("section.blank", h("h1", title), notice(error.message)) };
}

function askForToken() {
  const rules = { required: true, pattern: " *[!-~]+ *", autocomplete: "current-password" };
  const input = h("input", { type: "password", "aria-label": "Token", ...rules });
  function submit(event) {
    event.preventDefault();
    token.set(input.value.trim());
    draw();
  }
  const message = token.get() ? "That token was refused." : "Whoever started the server has it. This tab will keep it.";
  const form = h("form.entry", { onsubmit: submit }, input, h("button.primary", "Open"));
  return {
    title: "Token",
    content: h("section.blank", h("h1", "This store needs a token"), notice(message), form),
    shown: () => input.focus(),
  };
}

addEventListener("popstate", () => draw({ moved: true }));
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.matches(".skip")) {
    event.preventDefault();
    main.focus();
  } else if (link.origin === location.origin && ["", ...VIEWS].includes(link.pathname.slice(1)) && !link.target) {
    event.preventDefault();
    go(link.href, { replace: link.pathname + link.search === address() });
  }
});
draw();
