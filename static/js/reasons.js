// The reason given for each painting depends on the visitor's ratings, which change while the page is open.
// The museum is told which reasons are shown, by their keys, and keeps those that are still true.

const AT_ONCE = 120;
const PATIENCE = 5000;
export let refreshes = 0;
// Whether a rating may have changed since the reasons were worded.
let inDoubt = false;

const reasonOf = (work) => work.querySelector(".reason");
const keyOf = (work) => reasonOf(work).dataset.key;
// A rated painting's line belongs to rating.js.
const changeable = (work) => !work.querySelector(".scale [aria-pressed=true]") && keyOf(work) !== "fixed";
const changeableWorks = () => [...document.querySelectorAll(".work:has(.reason)")].filter(changeable);

export function showWords(work, words) {
  reasonOf(work).dataset.key = "";
  reasonOf(work).replaceChildren(Object.assign(document.createElement("span"), { textContent: words }));
}

function show(work, markup) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: markup }).content.firstChild;
  if (!fresh.isEqualNode(reasonOf(work))) reasonOf(work).replaceWith(fresh);
}

async function fetchReasons(works) {
  const paintings = works.map((work) => `${work.id.slice(1)}:${keyOf(work)}`);
  const response = await fetch(`${document.documentElement.dataset.reasonsUrl}?paintings=${paintings}`, { signal: AbortSignal.timeout(PATIENCE) });
  return response.ok ? response.json() : null;
}

export async function refreshReasons({ doubting = true } = {}) {
  const turn = ++refreshes;
  inDoubt ||= doubting;
  const waiting = changeableWorks();
  while (waiting.length) {
    const works = waiting.splice(-AT_ONCE);
    const reasons = await fetchReasons(works).catch(() => null);
    if (turn !== refreshes) return;
    for (const work of works.filter(changeable)) {
      const markup = reasons?.[work.id.slice(1)];
      if (markup) show(work, markup);
      // No reason is better than one that may quote a changed rating.
      else if (reasons || inDoubt) showWords(work, "");
    }
  }
  inDoubt = false;
}

// A stretch of wall that joins this one was worded without it.
function dropRepeats(changes) {
  const added = new Set(changes.flatMap((change) => [...change.addedNodes]));
  const works = changeableWorks().filter(keyOf);
  const said = new Set(works.filter((work) => !added.has(work)).map(keyOf));
  const repeats = works.filter((work) => added.has(work) && said.has(keyOf(work)));
  for (const work of repeats) showWords(work, "");
  if (repeats.length) refreshReasons({ doubting: false });
}

// Ratings may also have been given in another tab, and a refresh may have failed.
export function keepReasonsFresh() {
  document.addEventListener("rated", () => refreshReasons());
  document.addEventListener("visibilitychange", () => document.hidden || refreshReasons());
  addEventListener("online", () => refreshReasons());
  const wall = document.querySelector("#works");
  if (wall) new MutationObserver(dropRepeats).observe(wall, { childList: true });
}
