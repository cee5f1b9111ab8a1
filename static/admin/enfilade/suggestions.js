// Ticking many pictures at once: all of them with a button, or a run of them with Shift.

const boxes = [...document.querySelectorAll(".ticking input")];
const all = document.querySelector("#tick-all");
let last = -1;

if (all) {
  all.hidden = false;
  all.addEventListener("click", () => {
    const checked = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = checked;
  });
}

boxes.forEach((box, place) => {
  box.addEventListener("click", ({ shiftKey }) => {
    if (shiftKey && last >= 0) {
      for (const other of boxes.slice(Math.min(last, place), Math.max(last, place) + 1)) other.checked = box.checked;
    }
    last = place;
  });
});
