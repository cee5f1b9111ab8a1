// Keeps the preview of the look up to date with the form, and gives each colour's code a picker.

const PAUSE_MILLISECONDS = 300;
const PATIENCE_MILLISECONDS = 30000;

const form = document.querySelector("#look_form");
const preview = document.querySelector(".preview");
const [button, frame, status] = ["[formaction]", ".frame", "[role=status]"].map((part) => preview.querySelector(part));

const pickers = new Map();
for (const code of form.querySelectorAll(".colour-code")) {
  const picker = Object.assign(document.createElement("input"), { type: "color" });
  picker.ariaLabel = `${code.labels[0].textContent}: ${preview.dataset.pick}`;
  picker.addEventListener("input", () => (code.value = picker.value));
  code.before(picker);
  pickers.set(code, picker);
}

function showColours() {
  for (const [code, picker] of pickers) {
    const digits = (code.value.trim() || code.placeholder).replace("#", "");
    if (/^([\da-f]{3}){1,2}$/i.test(digits)) picker.value = `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  }
}

function say(errors, remarks = []) {
  const notice = (tone) => (text) => Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
  const notices = [...errors.map(notice("bad")), ...remarks.map(notice(""))];
  if (status.textContent !== notices.map((each) => each.textContent).join("")) status.replaceChildren(...notices);
}

// The new page loads behind the old, so nothing flickers, and a new frame adds nothing to the browser's history.
function showPage(page) {
  const [shown, waiting] = frame.children;
  waiting?.remove();
  const next = Object.assign(document.createElement("iframe"), { title: shown.title, srcdoc: page });
  next.addEventListener("load", () => {
    next.contentWindow.scrollTo(0, shown.contentWindow.scrollY);
    shown.remove();
  }, { once: true });
  frame.append(next);
}

function showStored(id, markup) {
  const input = document.getElementById(id);
  const hadFocus = input === document.activeElement;
  (input.closest(".picture-input") ?? input).outerHTML = markup;
  if (hadFocus) document.getElementById(id).focus();
}

let latest, pause;

async function update() {
  const signal = AbortSignal.any([latest.signal, AbortSignal.timeout(PATIENCE_MILLISECONDS)]);
  const request = { method: "POST", body: new FormData(form), headers: { "X-Requested-With": "fetch" }, signal };
  const reply = await fetch(button.formAction, request).then((response) => response.json()).catch(() => null);
  if (signal.reason?.name === "AbortError") return;
  frame.ariaBusy = "false";
  button.hidden = Boolean(reply);
  if (!reply) return say([preview.dataset.failed]);
  for (const [id, markup] of Object.entries(reply.inputs)) showStored(id, markup);
  for (const [id, text] of Object.entries(reply.placeholders)) document.getElementById(id)?.setAttribute("placeholder", text);
  showColours();
  say(reply.errors, reply.remarks);
  if (reply.page) showPage(reply.page);
}

function updateSoon() {
  latest?.abort();
  latest = new AbortController();
  frame.ariaBusy = "true";
  clearTimeout(pause);
  pause = setTimeout(update, PAUSE_MILLISECONDS);
}

document.addEventListener("input", ({ target }) => {
  if (target.form !== form || target.type === "search") return;
  if (target.name === "scheme") for (const code of pickers.keys()) code.value = "";
  if (target.type === "file") target.closest(".form-row").nextElementSibling.querySelector("input").checked = false;
  showColours();
  updateSoon();
});
new MutationObserver(updateSoon).observe(form.querySelector(".exhibits"), { childList: true });
button.addEventListener("click", (event) => {
  event.preventDefault();
  updateSoon();
});

button.hidden = true;
showColours();
// The frame opens on what is saved, which a refused form, or one that the browser has filled in again, is not.
addEventListener("pageshow", () => {
  const [{ type }] = performance.getEntriesByType("navigation");
  if (type !== "navigate" || document.querySelector(".errornote")) updateSoon();
});
