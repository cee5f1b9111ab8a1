// Choosing and ordering an exhibition's paintings. The order of the hidden inputs is the order of the hang.

const TYPING_MILLISECONDS = 200;

const root = document.querySelector(".hang-list");
const [hang, found, search, status] = [".hang", ".found", "[type=search]", "[role=status]"].map((part) =>
  root.querySelector(part),
);

function setHung(item, hung) {
  item.querySelector("input").disabled = !hung;
  item.draggable = hung;
}

const moves = {
  add(item) {
    const next = item.nextElementSibling ?? item.previousElementSibling;
    hang.append(item);
    setHung(item, true);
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
  const place = [...hang.children].indexOf(item) + 1;
  status.textContent = place ? status.dataset.placed.replace("%s", place) : "";
});

let dragged = null;
hang.addEventListener("dragstart", ({ target }) => (dragged = target.closest("li")));
hang.addEventListener("dragend", () => (dragged = null));
hang.addEventListener("drop", (event) => event.preventDefault());
hang.addEventListener("dragover", (event) => {
  const over = event.target.closest("li");
  if (!dragged || !over) return;
  event.preventDefault();
  if (over === dragged) return;
  if (dragged.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING) over.after(dragged);
  else over.before(dragged);
});

async function find() {
  const query = search.value;
  const address = `${root.dataset.find}?${new URLSearchParams({ q: query })}`;
  const response = await fetch(address, { redirect: "error" }).catch(() => null);
  const items = response?.ok ? await response.text() : "";
  if (query !== search.value) return;
  found.innerHTML = items;
  for (const item of [...found.children]) {
    setHung(item, false);
    if (hang.querySelector(`[data-painting="${item.dataset.painting}"]`)) item.remove();
  }
  status.textContent = found.children.length ? "" : status.dataset[response?.ok ? "none" : "failed"];
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(find, TYPING_MILLISECONDS);
});
search.addEventListener("focus", find, { once: true });
search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
for (const item of hang.children) setHung(item, true);
