// Building elements. Strings only ever become text nodes, so corpus text can't become markup.

/** h("a.chip", {href}, "text", child, [more]). Keys that start with "on" are listeners; false and null are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const number = (value) => value.toLocaleString("en");
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

export function url(path, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Record a choice in the URL, without drawing the view again. */
export function remember(parameters) {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, "", url(location.pathname, { ...current, ...parameters }));
}

export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Append the first of `items`, and a button for the next ones, so that a long list costs nothing until it is read. */
export function some(container, items, draw, first, step = 4 * first) {
  const count = items.length === first + 1 ? items.length : first; // the last one takes no more room than a button
  container.append(...items.slice(0, count).map(draw));
  const rest = items.slice(count);
  if (rest.length) {
    const label = rest.length > step ? `Show ${step} more of ${number(rest.length)}` : `Show ${rest.length} more`;
    const button = h("button.more", { type: "button", onclick: showMore }, label);
    container.append(button);
    function showMore() {
      const last = button.previousElementSibling;
      button.remove();
      some(container, rest, draw, step, step);
      const next = last.nextElementSibling;
      (next.querySelector("summary, a, button") ?? next).focus();
    }
  }
  return container;
}

/** A <details> whose content is made when it is first opened. */
export function disclosure(selector, summary, content) {
  const body = h("div.body");
  const details = h(`details.${selector}`, h("summary", summary), body);
  details.addEventListener("toggle", async () => {
    if (!details.open || body.dataset.drawn) return;
    body.dataset.drawn = "yes";
    fill(body, h("p.muted", "Loading…"));
    try {
      fill(body, await content());
    } catch (error) {
      delete body.dataset.drawn;
      fill(body, notice(error.message));
    }
  });
  return details;
}

/** Text from the server, whose `commands` are in backticks. */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export const notice = (message) => h("p.notice", { role: "status" }, withCode(message));

export function bar(share) {
  const inner = h("span");
  inner.style.width = `${Math.max(3, 100 * share)}%`;
  return h("span.bar", { "aria-hidden": "true" }, inner);
}

/** "X reduce nausea", with the variable marked and the focus faint. */
export function template(text, focus) {
  const variable = h("var", "X");
  if (text.startsWith("X ") && text.endsWith(` ${focus}`)) {
    return h("span.template", variable, " ", h("b", text.slice(2, -focus.length - 1)), ` ${focus}`);
  }
  if (text.endsWith(" X") && text.startsWith(`${focus} `)) {
    return h("span.template", `${focus} `, h("b", text.slice(focus.length + 1, -2)), " ", variable);
  }
  return h("span.template", h("b", text));
}
