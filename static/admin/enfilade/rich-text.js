// Buttons that put the marks for italics or a link around the selected words.

// What goes before the words and after them, and how far from the end the cursor then stands.
const MARKS = { italics: ["*", "*", 0], link: ["[", "](https://)", 1] };

for (const button of document.querySelectorAll(".rich-text [data-mark]")) {
  const box = button.closest(".rich-text").querySelector("textarea");
  const [before, after, back] = MARKS[button.dataset.mark];
  button.hidden = false;
  button.addEventListener("click", () => {
    // A double click selects the space after a word too, and a mark must touch its words.
    const [, lead, words, trail] = box.value.slice(box.selectionStart, box.selectionEnd).match(/^(\s*)(.*?)(\s*)$/s);
    box.setRangeText(lead + before + words + after + trail, box.selectionStart, box.selectionEnd, "end");
    const cursor = box.selectionEnd - trail.length - (words ? back : after.length);
    box.focus();
    box.setSelectionRange(cursor, cursor);
  });
}
