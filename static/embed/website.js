// A snippet for an earlier choice must not be copied by mistake.

const chooser = document.querySelector("[data-chooser]");
chooser?.addEventListener("change", () => {
  chooser.nextElementSibling.hidden = true;
  chooser.querySelector("button").classList.add("default");
});
