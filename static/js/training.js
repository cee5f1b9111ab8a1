// Training without page loads: each answer swaps in the next question, whose image is already here.

import { notePending } from "./alerts.js";
import { rateByKeys, showKeys } from "./keys.js";
import { onAnswer, pending, send } from "./outbox.js";
import { parsePage, say } from "./requests.js";

const DOUBLE_CLICK = 300;
const DOUBLE_TAP = 600;
let undone = -Infinity;

const question = () => document.querySelector(".question");
const buttonOf = (answer) => [...question().querySelectorAll("button[name]")].find((button) => answer.fields[button.name] === button.value);
const waiting = () => pending().findLast(buttonOf);

function showWaiting() {
  const form = question();
  const chosen = waiting() && buttonOf(waiting());
  for (const button of form.querySelectorAll("button")) button.classList.toggle("chosen", button === chosen);
  notePending(form.querySelector(".asides"), form, chosen);
}

function ask(page) {
  const form = question();
  const next = parsePage(page).querySelector(".question");
  if (!next) return location.reload(); // The portrait is a page of its own.
  if (Number(next.elements.order.value) < Number(form.elements.order.value)) return; // A later reply came first.
  const focused = [...form.querySelectorAll("button")].indexOf(document.activeElement);
  next.classList.add("arriving");
  form.replaceWith(next);
  showKeys();
  const same = next.querySelectorAll("button")[focused];
  (same && !same.disabled ? same : next.querySelector("h1")).focus({ preventScroll: true });
  say(`${next.querySelector("#progress").textContent}. ${next.querySelector(".stage img").alt}`);
}

onAnswer((answer, outcome) => {
  if (outcome?.page) ask(outcome.page);
  showWaiting();
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  // A quick second press was meant for the next painting. Once an answer is overdue, it can be changed.
  if (waiting() && !waiting().overdue) return;
  if (button.name !== "undo") return send(form, button, { title: button.name === "rating" ? form.querySelector("h2").textContent : "" });
  if (event.timeStamp - undone < DOUBLE_TAP) return;
  undone = event.timeStamp;
  // Undo takes back the unconfirmed answer if there is one, and else the answer that this page knew of.
  if (waiting() && !waiting().fields.undo) send(form, { name: "undo", value: waiting().painting });
  else send(form, button, { order: Number(form.elements.order.value) });
});
// The second half of a double click would rate a painting that the visitor has not seen.
let clicked = 0;
addEventListener("click", (event) => {
  if (event.detail > 1 && event.timeStamp - clicked < DOUBLE_CLICK) event.preventDefault();
  clicked = event.timeStamp;
});
rateByKeys(question);
