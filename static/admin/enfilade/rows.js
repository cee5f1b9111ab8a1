// Adding and ordering a painting's makers and images. Without it, a curator fills the spare row and types numbers.

const firstInput = (row) => row.querySelector("input:not([type=hidden])");

for (const root of document.querySelectorAll(".rows")) {
  const list = root.querySelector("ol");
  const spare = list.querySelector(".spare");
  // Rows are only ever ticked for removal, so their number gives each new one a name of its own.
  const add = () => {
    const row = spare.cloneNode(true);
    const prefix = spare.dataset.prefix.replace(/\d+$/, list.children.length + 1);
    for (const input of row.querySelectorAll("[name]")) input.name = input.name.replace(spare.dataset.prefix, prefix);
    list.append(row);
    firstInput(row).focus();
    if (firstInput(row).type === "file") firstInput(row).click();
  };
  // The neighbour moves, so that the pressed button keeps the focus.
  const moves = {
    add,
    earlier: (row) => row.previousElementSibling && row.after(row.previousElementSibling),
    later: (row) => row.nextElementSibling && row.before(row.nextElementSibling),
  };

  spare.remove();
  root.classList.add("scripted");
  root.addEventListener("click", ({ target }) => {
    if (target.matches("summary")) setTimeout(() => list.querySelector(".parts input").focus());
    if (!target.dataset.move) return;
    moves[target.dataset.move](target.closest("li"));
    list.querySelectorAll("[name$=-place]").forEach((place, index) => (place.value = index + 1));
  });
}
