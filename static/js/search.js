// The search page: suggestions while the visitor types, and filters' menus that close as menus do.

import { FROM_SCRIPT, say } from "./requests.js";

const TYPING_MILLISECONDS = 120;

const field = document.querySelector("[data-suggestions]");
const list = document.querySelector("#suggestions");
let typing;
let asking;

function suggestion({ name, note, url, lang, is_title }, number) {
  const link = Object.assign(document.createElement("a"), { id: `suggestion-${number}`, href: url, tabIndex: -1 });
  link.setAttribute("role", "option");
  link.append(
    Object.assign(document.createElement(is_title ? "cite" : "span"), { textContent: name }, lang && { lang }),
    Object.assign(document.createElement("span"), { textContent: note, className: "small" }),
  );
  return link;
}

function show(items) {
  list.replaceChildren(...items.map(suggestion));
  list.hidden = !items.length;
  field.setAttribute("aria-expanded", !list.hidden);
  select(null);
  say(items.length ? list.dataset.spoken : "");
}

// A reply to what was typed before must not come after this.
function stopAsking() {
  clearTimeout(typing);
  asking?.abort();
}

function close() {
  stopAsking();
  show([]);
}

async function ask() {
  const { signal } = (asking = new AbortController());
  try {
    const address = `${field.dataset.suggestions}?${new URLSearchParams({ q: field.value })}`;
    show((await (await fetch(address, { headers: FROM_SCRIPT, signal })).json()).items);
  } catch {
    if (!signal.aborted) show([]);
  }
}

const selected = () => list.querySelector('[aria-selected="true"]');

function select(option) {
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  if (option) field.setAttribute("aria-activedescendant", option.id);
  else field.removeAttribute("aria-activedescendant");
}

field.setAttribute("role", "combobox");
field.setAttribute("aria-autocomplete", "list");
field.setAttribute("aria-controls", list.id);
field.setAttribute("aria-expanded", false);
field.autocomplete = "off";

field.addEventListener("input", () => {
  stopAsking();
  select(null);
  if (field.value.trim()) typing = setTimeout(ask, TYPING_MILLISECONDS);
  else show([]);
});

field.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing) return;
  const now = selected();
  if (event.key === "ArrowDown") select(now ? now.nextElementSibling : list.firstElementChild);
  else if (event.key === "ArrowUp") select(now ? now.previousElementSibling : list.lastElementChild);
  else if (event.key === "Escape") close();
  else if (event.key === "Enter" && now) now.click();
  else return;
  event.preventDefault();
});

// Pressing a suggestion must not take the focus, or the list would close before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
field.addEventListener("blur", close);
field.form.addEventListener("submit", close);

const openMenu = () => document.querySelector(".filter details[open]");

for (const happening of ["click", "focusin"]) {
  document.addEventListener(happening, ({ target }) => {
    if (!openMenu()?.contains(target)) openMenu()?.removeAttribute("open");
  });
}

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && openMenu();
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
