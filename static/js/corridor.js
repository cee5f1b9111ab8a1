// Walking a corridor: which painting is in front of the visitor, and fetching the pages on either side.

import { onArrows, rateByKeys } from "./keys.js";
import { rateInPlace } from "./rating.js";
import { keepReasonsFresh, refreshes, refreshReasons } from "./reasons.js";
import { cookie, fetchPage, say } from "./requests.js";

const form = document.querySelector("[data-rating]");
const list = document.querySelector("#works");
const waysOut = document.querySelector(".ways-out");
const isWall = list.matches(".wall");
const works = list.getElementsByClassName("work");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const onward = document.dir === "rtl" ? -1 : 1;

let current;
// True while the wall is scrolled by this script, which already knows where it is going.
let gliding = false;
let resting;
let noting;
let reported;
let reporting;

function stand(item) {
  if (!item || item === current) return;
  current?.classList.remove("current");
  item.classList.add("current");
  if (current && isWall && !waysOut.contains(document.activeElement)) waysOut.replaceChildren();
  current = item;
  const passed = [...list.children].slice(0, [...list.children].indexOf(item) + 1).filter((each) => each.matches(".work"));
  const position = Number(list.dataset.before) + Math.max(passed.length, 1);
  document.querySelector("#position")?.replaceChildren(position < 1000 ? position : position.toLocaleString(document.documentElement.lang));
  // Safari refuses a hundred changes of address in ten seconds.
  clearTimeout(noting);
  noting = setTimeout(notePosition, 150);
}

function notePosition() {
  const query = new URLSearchParams({ walk: form.elements.walk.value });
  const work = current?.matches(".work") && current;
  if (!isWall) query.set("view", "grid");
  const at = work ? work.id.slice(1) : new URLSearchParams(location.search).get("at");
  if (at && current?.id !== "opening") query.set("at", at);
  history.replaceState(history.state, "", `?${query}`);
  if (!work) return;
  query.set("view", isWall ? "grid" : "wall");
  document.querySelector(".view").href = `?${query}`;
  if (form.dataset.known && at !== reported) savePosition(at);
}

// For the lobby's "Where you left off". The reply sets a cookie, so an earlier one must not arrive late.
function savePosition(at) {
  reported = at;
  reporting?.abort();
  reporting = new AbortController();
  const body = new URLSearchParams(new FormData(form));
  body.set("at", at);
  body.set("csrfmiddlewaretoken", cookie("csrftoken"));
  fetch(form.dataset.positionUrl, { method: "POST", body, signal: reporting.signal }).catch(() => {});
}

function bring(item, smoothly) {
  gliding = true;
  rest();
  item.scrollIntoView({ inline: "center", block: isWall ? "nearest" : "center", behavior: smoothly && !calm.matches ? "smooth" : "instant" });
  stand(item);
}

function rest() {
  clearTimeout(resting);
  resting = setTimeout(() => (gliding = false), 200);
}

const stops = () => [...list.querySelectorAll(":scope > :not(#opening:not(.worded))")];

// How far an item is from the middle of the window.
function away(item) {
  const { left, right, top, bottom } = item.getBoundingClientRect();
  return Math.max(0, ...(isWall ? [left - innerWidth / 2, innerWidth / 2 - right] : [top - innerHeight / 2, innerHeight / 2 - bottom]));
}

// In a row of the grid all are equally near, and the current one stays.
function nearest() {
  if (!(isWall ? list.scrollLeft : scrollY)) return stops()[0];
  return stops().reduce((best, item) => (away(item) < away(best) ? item : best), current?.isConnected ? current : stops()[0]);
}

function step(by) {
  const all = stops();
  const next = all[all.indexOf(current) + by];
  if (!next) return;
  bring(next, true);
  if (list.contains(document.activeElement) || !isWall) next.querySelector("a:not(.hook)")?.focus({ preventScroll: true });
  else say(next.querySelector("h2")?.textContent ?? "");
}

// Replaces a "Walk on" or "Walk back" link with what it leads to. If that fails, the link still works.
async function extend(edge) {
  if (edge.ariaBusy) return;
  edge.ariaBusy = "true";
  const refreshesBefore = refreshes;
  const fetched = await fetchPage(edge.firstElementChild.href).catch(() => null);
  const more = fetched?.querySelector("#works");
  if (!more) {
    edge.ariaBusy = null;
    edge.dataset.failed = "yes";
    return;
  }
  const back = edge.id === "earlier";
  // A walk that has lapsed comes back in another order, which must not be joined to this one. Only its notice is.
  const rehung = more.querySelector(".rehung");
  rehung?.removeAttribute("id");
  const items = rehung ? [rehung] : [...more.children].filter((item) =>
    item.matches(".further") ? item.id === edge.id : !document.getElementById(item.id),
  );
  const anchor = back ? works[0] : null;
  const before = anchor?.getBoundingClientRect();
  const focused = edge.contains(document.activeElement);
  edge.replaceWith(...items);
  if (anchor) {
    if (!rehung) list.dataset.before = more.dataset.before;
    const after = anchor.getBoundingClientRect();
    if (isWall) list.scrollLeft += after.left - before.left;
    else scrollBy(0, after.top - before.top);
  }
  const met = rehung ?? items.filter((item) => item.matches(".work")).at(back ? -1 : 0);
  if (focused) met?.querySelector("a:not(.hook)").focus();
  if (met && current === edge) bring(met);
  // The new cards may have been worded before a rating that was confirmed meanwhile.
  if (refreshes !== refreshesBefore) refreshReasons();
  watchEdges();
}

const approach = new IntersectionObserver((entries) => entries.forEach((entry) => entry.isIntersecting && extend(entry.target)), {
  root: list,
  rootMargin: "0px 300%",
});

function watchEdges() {
  if (isWall) list.querySelectorAll(".further").forEach((edge) => approach.observe(edge));
}

list.addEventListener("click", (event) => {
  const edge = event.target.closest(".further:not([data-failed]) a")?.parentElement;
  if (edge) {
    event.preventDefault();
    extend(edge);
  }
  stand(event.target.closest(".work"));
  notePosition();
});
list.addEventListener("focusin", (event) => {
  const item = event.target.closest("#works > li");
  if (isWall && item !== current && event.target.matches(":focus-visible")) bring(item);
});
waysOut.addEventListener("click", (event) => event.target.closest(".close") && waysOut.replaceChildren());
addEventListener("keydown", (event) => event.key === "Escape" && waysOut.replaceChildren());

(isWall ? list : window).addEventListener("scroll", () => (gliding ? rest() : stand(nearest())), { passive: true });

if (isWall) {
  keepReasonsFresh(); // The grid shows none.
  list.addEventListener("touchstart", () => (gliding = false), { passive: true });
  let stepped = 0;
  list.addEventListener("wheel", (event) => {
    gliding = false;
    const text = event.target.closest(".wall-text, .panel");
    if (event.ctrlKey || Math.abs(event.deltaX) > Math.abs(event.deltaY) || text?.scrollHeight > text?.clientHeight) return;
    event.preventDefault();
    if (getComputedStyle(list).scrollSnapType === "none") list.scrollLeft += onward * event.deltaY * (event.deltaMode ? 40 : 1.4);
    else if (event.timeStamp > stepped + 400) {
      // A wall that snaps would spring back from a small turn of the wheel.
      stepped = event.timeStamp;
      step(Math.sign(event.deltaY));
    }
  }, { passive: false });
  for (const button of document.querySelectorAll("[data-step]")) button.addEventListener("click", () => step(Number(button.dataset.step)));
}
onArrows(step);
rateByKeys(() => (isWall ? current : (list.querySelector(".work:has(:focus-visible)") ?? list.querySelector(".work:hover"))));
rateInPlace((outcome) => {
  form.dataset.known = "yes";
  document.querySelector(".rehang").hidden = !outcome.rehang;
  waysOut.innerHTML = outcome.wayOut;
});

const opened = document.getElementById(`p${new URLSearchParams(location.search).get("at")}`);
// A reload holds only the page with that painting, so the scroll that the browser remembers would be wrong.
history.scrollRestoration = "manual";
const start = list.querySelector(":scope > :is(.rehung, .worded, .work, #end)");
if (opened && opened !== start) bring(opened);
else if (isWall && start && list.querySelector("#earlier")) bring(start);
else if (isWall || opened) stand(start);
if (works.length) notePosition();
watchEdges();
