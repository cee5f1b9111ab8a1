// A corridor's wall in a frame. It scrolls only itself, and leaves the wheel and the keys to the page round it.

import { say } from "../js/requests.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const wall = () => document.querySelector("#works");
const middleOf = (item) => (item.getBoundingClientRect().left + item.getBoundingClientRect().right - innerWidth) / 2;
const nearest = (items) => [...items].reduce((best, item) => (Math.abs(middleOf(item)) < Math.abs(middleOf(best)) ? item : best));
const bring = (item, behavior) => wall().scrollBy({ left: middleOf(item), behavior });

// The museum opens at the painting that the visitor stands before.
function standAt(work) {
  wall().querySelector(".current")?.classList.remove("current");
  work.classList.add("current");
  const [leave, show] = [document.querySelector("#leave button"), document.querySelector("#show")];
  const address = new URL(leave.value, location);
  address.searchParams.set("at", work.id.slice(1));
  leave.value = `${address.pathname}${address.search}#${work.id}`;
  show.action = address.search;
}

export function openWall(atItsEnd) {
  if (!wall()) return;
  const works = wall().querySelectorAll(".work");
  works[0].classList.add("current");
  if (atItsEnd || wall().querySelector("[data-back]")) bring(works[atItsEnd ? works.length - 1 : 0], "instant");
  wall().addEventListener("scroll", () => standAt(nearest(wall().querySelectorAll(".work"))), { passive: true });
}

// A reason may quote a rating that has just changed. The page that came back has the present ones, from here on.
function renewReasons(page) {
  for (const reason of wall().querySelectorAll(".work:not(:has([aria-pressed=true])) .reason:not([data-key=fixed])")) {
    const fresh = page.querySelector(`#${reason.closest(".work").id} .reason`);
    if (fresh) reason.replaceWith(fresh.cloneNode(true));
    else reason.replaceChildren();
  }
}

// Takes a rated painting's label from the page that came back. Returns false if that page is no wall.
export function keepWall(page, id) {
  const [work, fresh] = [document.getElementById(id), page.getElementById(id)];
  if (!work || !fresh) return false;
  const focused = [...work.querySelectorAll("button")].indexOf(document.activeElement);
  renewReasons(page);
  work.querySelector(".label").replaceWith(fresh.querySelector(".label"));
  const buttons = work.querySelectorAll("button:not([hidden])");
  if (focused >= 0) (buttons[focused] ?? buttons[0]).focus({ preventScroll: true });
  document.querySelector("[name=order]").value = page.querySelector("[name=order]").value;
  say(work.querySelector(".reason")?.textContent ?? "");
  standAt(work);
  return true;
}

addEventListener("click", (event) => {
  const step = Number(event.target.closest("[data-step]")?.dataset.step);
  if (!step) return;
  const items = [...wall().children];
  const next = items[items.indexOf(nearest(items)) + step];
  bring(next ?? nearest(items), calm.matches ? "instant" : "smooth");
});
