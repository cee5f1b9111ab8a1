// Choosing and ordering an exhibition's paintings. The form sends the hidden inputs in their order.

const TYPING_MILLISECONDS = 200;

const root = document.querySelector(".exhibit-list");
const [exhibits, found, more, search, status] = [".exhibits", ".found", ".more", "[type=search]", "[role=status]"].map((part) =>
  root.querySelector(part),
);

function setChosen(item, chosen) {
  item.querySelector("input").disabled = !chosen;
  item.draggable = chosen;
}

const moves = {
  add(item) {
    const next = item.nextElementSibling ?? item.previousElementSibling;
    exhibits.append(item);
    setChosen(item, true);
    (next?.querySelector("button") ?? search).focus();
  },
  // The neighbour moves, so that the pressed button keeps the focus.
  earlier: (item) => item.previousElementSibling && item.after(item.previousElementSibling),
  later: (item) => item.nextElementSibling && item.before(item.nextElementSibling),
  remove(item) {
    const next = item.nextElementSibling ?? item.previousElementSibling;
    item.remove();
    (next?.querySelector("[data-move=remove]") ?? search).focus();
  },
};

root.addEventListener("click", ({ target }) => {
  if (!target.dataset.move) return;
  const item = target.closest("li");
  moves[target.dataset.move](item);
  const place = [...exhibits.children].indexOf(item) + 1;
  status.textContent = place ? status.dataset.placed.replace("%s", place) : "";
});

let dragged = null;
exhibits.addEventListener("dragstart", ({ target }) => (dragged = target.closest("li")));
exhibits.addEventListener("dragend", () => (dragged = null));
exhibits.addEventListener("drop", (event) => event.preventDefault());
exhibits.addEventListener("dragover", (event) => {
  const over = event.target.closest("li");
  if (!dragged || !over) return;
  event.preventDefault();
  if (over === dragged) return;
  if (dragged.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING) over.after(dragged);
  else over.before(dragged);
});

let latest = null;
let moreBefore = null;

// Without `before`, a new search; with it, the next paintings of the same one.
async function find(before = "") {
  const address = `${root.dataset.find}?${new URLSearchParams({ q: search.value, before })}`;
  const asked = (latest = fetchItems(address).catch(() => null));
  const reply = await asked;
  if (asked !== latest) return;
  if (!before) {
    found.replaceChildren();
    more.hidden = true;
  }
  if (!reply) {
    status.textContent = status.dataset.failed;
    return;
  }
  const fresh = reply.items.filter((item) => !root.querySelector(`[data-painting="${item.dataset.painting}"]`));
  for (const item of fresh) setChosen(item, false);
  found.append(...fresh);
  moreBefore = reply.moreBefore;
  if (moreBefore && !fresh.length) return find(moreBefore);
  if (document.activeElement === more) (fresh[0]?.querySelector("button") ?? search).focus();
  more.hidden = !moreBefore;
  status.textContent = found.children.length ? "" : status.dataset.none;
}

async function fetchItems(address) {
  const response = await fetch(address, { redirect: "error" });
  if (!response.ok) return null;
  const list = document.createElement("ul");
  list.innerHTML = await response.text();
  return { items: [...list.children], moreBefore: response.headers.get("X-More-Before") };
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  latest = null;
  more.hidden = true;
  typing = setTimeout(() => find(), TYPING_MILLISECONDS);
});
search.addEventListener("focus", () => find(), { once: true });
more.addEventListener("click", () => find(moreBefore));
search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
for (const item of exhibits.children) setChosen(item, true);
