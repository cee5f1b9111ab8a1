// Rating in place. The dot shows at once, and is taken back if the museum does not confirm it.

import { say, send, showMishap } from "./sending.js";

// For each work: the rating the museum has, the latest button pressed, and any mishap on show.
const states = new WeakMap();

const ratingOf = (button) => Number(button?.value.split(":")[1] ?? 0);

function show(work, rating) {
  for (const button of work.querySelectorAll(".scale button")) button.setAttribute("aria-pressed", ratingOf(button) === rating);
  const withdraw = work.querySelector(".withdraw");
  if (!rating && document.activeElement === withdraw) work.querySelector(".scale button").focus({ preventScroll: true });
  withdraw.hidden = !rating;
}

async function rate(form, button, rated) {
  const work = button.closest(".work");
  if (!states.has(work)) states.set(work, { saved: ratingOf(work.querySelector(".scale [aria-pressed=true]")) });
  const state = states.get(work);
  const press = (state.latest = {});
  state.mishap?.remove();
  show(work, ratingOf(button));
  try {
    const outcome = await (await send(form, button)).json();
    state.saved = ratingOf(button);
    work.querySelector(".why span").textContent = outcome.reason;
    say(outcome.reason);
    rated?.(outcome);
  } catch (error) {
    if (state.latest !== press) return;
    show(work, state.saved);
    const retry = () => {
      work.querySelector(".scale button").focus({ preventScroll: true });
      rate(form, button, rated);
    };
    state.mishap = showMishap(error, retry, work.querySelector("h1, h2").textContent);
  }
}

export function rateInPlace(rated) {
  document.querySelector("[data-rating]")?.addEventListener("submit", (event) => {
    event.preventDefault();
    rate(event.target, event.submitter, rated);
  });
}
