for (const button of document.querySelectorAll("[data-copied]")) {
  button.addEventListener("click", async () => {
    const field = button.previousElementSibling;
    field.select();
    // Browsers offer no clipboard over plain HTTP; there the link is left selected.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.copied;
  });
}
