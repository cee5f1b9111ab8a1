// Rating in place. A rating shows at once as pending, and as given when the museum confirms it.

import { notePending } from "./alerts.js";
import { onAnswer, pending, send } from "./outbox.js";
import { showWords } from "./reasons.js";
import { say } from "./requests.js";

const levelOf = (value) => Number(value?.split(":")[1] ?? 0);

// `confirmed` is the rating that the museum has, where this page has just heard of it.
function show(painting, confirmed) {
  const work = document.getElementById(`p${painting}`);
  const buttons = [...(work?.querySelectorAll(".scale button") ?? [])];
  if (!buttons.length) return;
  work.dataset.rated = confirmed ?? work.dataset.rated ?? levelOf(work.querySelector(".scale [aria-pressed=true]")?.value);
  const waiting = pending().find((answer) => answer.painting === painting)?.fields.rating;
  const level = waiting ? levelOf(waiting) : Number(work.dataset.rated);
  for (const button of buttons) button.setAttribute("aria-pressed", levelOf(button.value) === level && (waiting ? "mixed" : true));
  const withdraw = work.querySelector(".withdraw");
  if (!level && document.activeElement === withdraw) buttons[0].focus({ preventScroll: true });
  withdraw.hidden = !level;
  notePending(work.querySelector(".why"), work, waiting && (buttons[level - 1] ?? withdraw));
}

// `rated(outcome)` is called when the museum confirms a rating given on this page.
export function rateInPlace(rated) {
  const form = document.querySelector("[data-rating]");
  if (!form) return;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, event.submitter, { title: event.submitter.closest(".work").querySelector("h1, h2").textContent });
  });
  onAnswer((answer, outcome) => {
    show(answer.painting, outcome?.rating);
    if (!outcome) return;
    const work = document.querySelector(`#p${answer.painting}:has(.reason)`);
    if (work) showWords(work, outcome.reason ?? "");
    if (!answer.pressed) return;
    say(outcome.reason);
    rated?.(outcome);
  });
  // A corridor gains paintings as it is walked.
  const showPending = () => pending().forEach((answer) => show(answer.painting));
  new MutationObserver(showPending).observe(form.querySelector("ul") ?? form, { childList: true });
}
