// A frame's forms, sent without loading a page. That keeps the steps out of the history of the page round the frame.

import { notePending } from "../js/alerts.js";
import { say } from "../js/requests.js";
import { isWaiting, send, warnOfDelay } from "./sending.js";
import { keepWall, openWall } from "./wall.js";

const DOUBLE_TAP = 400;
const PLACE = `frame:${location.pathname}`;
let swapped = -Infinity;

const controls = () => [...document.querySelectorAll("main button")];

// A reload begins the frame again, so its place is noted wherever the browser allows.
function notePlace() {
  const form = document.querySelector("#show");
  const place = { action: form.action, fields: Object.fromEntries(new FormData(form)) };
  try {
    history.replaceState(place, "");
    sessionStorage[PLACE] = JSON.stringify(place);
  } catch {}
}

function notedPlace() {
  try {
    return history.state ?? JSON.parse(sessionStorage[PLACE]);
  } catch {
    return null;
  }
}

function showPage(page, button) {
  const focused = document.hasFocus();
  const same = document.querySelector(".question") && page.querySelector(".question") ? controls().indexOf(button) : -1;
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.className = page.body.className;
  for (const part of ["main", "footer"]) document.querySelector(part).replaceWith(page.querySelector(part));
  swapped = performance.now();
  openWall(button?.hasAttribute("data-back"));
  if (!focused) return;
  const heading = Object.assign(document.querySelector("h1"), { tabIndex: -1 });
  (controls()[same]?.disabled === false ? controls()[same] : heading).focus({ preventScroll: true });
  if (same >= 0) say(`${document.querySelector("#progress").textContent}. ${document.querySelector(".stage img").alt}`);
}

addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.id === "leave") {
    // An answer that is on its way would be left behind. Whoever has been told so may go all the same.
    if (isWaiting() && warnOfDelay()) event.preventDefault();
    return;
  }
  event.preventDefault();
  const work = form.matches("[data-rating]") && button.closest(".work");
  if (!work && isWaiting()) return;
  const scope = work || form;
  const note = scope.querySelector(".why, .asides");
  button?.classList.add("chosen");
  if (note) notePending(note, scope, button);
  const action = button?.hasAttribute("formaction") ? button.formAction : form.action;
  const fields = () => ({ ...Object.fromEntries(new FormData(form)), ...(button?.name && { [button.name]: button.value }) });
  notePlace();
  const page = await send(action, fields, scope.querySelector(".label h2")?.textContent);
  if (!work || !keepWall(page, work.id)) showPage(page, button);
  notePlace();
});

// The second half of a double tap would answer about paintings that the visitor has not seen.
addEventListener("click", (event) => event.detail > 1 && event.timeStamp - swapped < DOUBLE_TAP && event.preventDefault());

openWall();
const place = notedPlace();
if (place) {
  document.querySelector("main").inert = true;
  showPage(await send(place.action, () => place.fields));
}
