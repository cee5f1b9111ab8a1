// Training without page loads: each answer swaps in the next question, whose image is already here.

import { rateByKeys, showKeys } from "./keys.js";
import { parsePage, say, send, showMishap } from "./sending.js";

let waiting = false;
let mishap;

async function answer(form, button) {
  if (waiting) return;
  waiting = true;
  mishap?.remove();
  button.classList.add("chosen");
  try {
    const next = (await parsePage(await send(form, button))).querySelector(".question");
    if (!next) return location.reload(); // The portrait is a page of its own.
    ask(form, next);
  } catch (error) {
    button.classList.remove("chosen");
    mishap = showMishap(error, () => answer(form, button));
  }
  waiting = false;
}

function ask(form, next) {
  const held = [...form.querySelectorAll("button")].indexOf(document.activeElement);
  next.classList.add("arriving");
  form.replaceWith(next);
  showKeys();
  const same = next.querySelectorAll("button")[held];
  (same && !same.disabled ? same : next.querySelector("h1")).focus({ preventScroll: true });
  say(`${next.querySelector("#progress").textContent}. ${next.querySelector(".stage img").alt}`);
}

addEventListener("submit", (event) => {
  event.preventDefault();
  answer(event.target, event.submitter);
});
// The second half of a double click would rate a painting that the visitor has not seen.
let clicked = 0;
addEventListener("click", (event) => {
  if (event.detail > 1 && event.timeStamp - clicked < 300) event.preventDefault();
  clicked = event.timeStamp;
});
rateByKeys(() => document.querySelector(".question"));
