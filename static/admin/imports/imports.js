// Dropping files and sending forms on the import pages. Each page works without them.

document.documentElement.classList.add("scripted");

const drop = document.querySelector(".drop");
if (drop) {
  // The whole page takes the drop: a near miss would otherwise open the file in the browser.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    drop.classList.add("over");
  });
  document.addEventListener("dragleave", () => drop.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    drop.querySelector("input").files = event.dataTransfer.files;
  });
}

for (const form of document.querySelectorAll("form[data-at-once]")) {
  // Arrow keys change a closed list at every step, so they wait for the button instead.
  let typing = false;
  form.addEventListener("pointerdown", () => (typing = false));
  form.addEventListener("keydown", ({ target }) => (typing = target.matches("select")));
  form.addEventListener("change", () => (typing ? delete form.dataset.atOnce : form.requestSubmit()));
}

for (const form of document.querySelectorAll("form[data-waiting]")) {
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy) return event.preventDefault();
    const button = event.submitter ?? form.querySelector("button");
    const label = button.textContent;
    form.ariaBusy = "true";
    button.textContent = form.dataset.waiting;
    addEventListener("pageshow", () => ([form.ariaBusy, button.textContent] = [null, label]), { once: true });
  });
}
