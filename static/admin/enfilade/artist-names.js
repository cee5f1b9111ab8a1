// Offers the museum's artists while a maker's name is typed.

const TYPING_MILLISECONDS = 150;
const offered = document.body.appendChild(Object.assign(document.createElement("datalist"), { id: "artist-names" }));
let typing;

async function offer(input) {
  const term = input.value;
  const reply = await fetch(`${input.dataset.artists}&${new URLSearchParams({ term })}`)
    .then((response) => response.json())
    .catch(() => null);
  if (!reply || input.value !== term) return;
  // A browser hides an option unless its value or label holds the typing, which "Cézanne" does not for "cez".
  const holdsTerm = (text) => text.toLowerCase().includes(term.toLowerCase());
  offered.replaceChildren(...reply.results.map(({ text }) => new Option(holdsTerm(text) ? "" : term, text)));
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.artists) return;
  target.setAttribute("list", offered.id);
  clearTimeout(typing);
  typing = setTimeout(offer, TYPING_MILLISECONDS, target);
});
