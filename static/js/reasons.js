// The reason given for each painting depends on the visitor's ratings, which change while the page is open.

const AT_ONCE = 200;
const PATIENCE = 5000;
export let refreshes = 0;

// A rated painting's line belongs to rating.js.
const unrated = (work) => !work.querySelector(".scale [aria-pressed=true]");

async function fetchReasons(works) {
  const paintings = works.map((work) => work.id.slice(1));
  const response = await fetch(`${document.documentElement.dataset.reasonsUrl}?paintings=${paintings}`, { signal: AbortSignal.timeout(PATIENCE) });
  return response.ok ? response.json() : {};
}

export async function refreshReasons() {
  const turn = ++refreshes;
  const waiting = [...document.querySelectorAll(".work:has(.why)")].filter(unrated);
  while (waiting.length) {
    const works = waiting.splice(-AT_ONCE);
    // No reason is better than one that may quote a changed rating.
    const reasons = await fetchReasons(works).catch(() => ({}));
    if (turn !== refreshes) return;
    for (const work of works.filter(unrated)) work.querySelector(".why span").textContent = reasons[work.id.slice(1)] ?? "";
  }
}

// Ratings may also have been given in another tab, and a refresh may have failed.
export function keepReasonsFresh() {
  document.addEventListener("rated", refreshReasons);
  document.addEventListener("visibilitychange", () => document.hidden || refreshReasons());
  addEventListener("online", refreshReasons);
}
