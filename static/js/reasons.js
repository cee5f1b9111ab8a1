// Why each painting hangs on the wall depends on the visitor's ratings, which change while the page is open.

const AT_ONCE = 200;
const PATIENCE = 5000;
let latest;

// A rated painting's line belongs to rating.js.
const unrated = (work) => !work.matches(".pending") && !work.querySelector(".pending, .scale [aria-pressed=true]");

async function fetchReasons(works) {
  const paintings = works.map((work) => work.id.slice(1));
  const response = await fetch(`/reasons/?paintings=${paintings}`, { signal: AbortSignal.timeout(PATIENCE) });
  return response.ok ? response.json() : {};
}

export async function refreshReasons() {
  const turn = (latest = {});
  const waiting = [...document.querySelectorAll("#works .work")].filter(unrated);
  while (waiting.length) {
    const works = waiting.splice(-AT_ONCE);
    // No reason is better than one that may quote a changed rating.
    const reasons = await fetchReasons(works).catch(() => ({}));
    if (latest !== turn) return;
    for (const work of works.filter(unrated)) work.querySelector(".why span").textContent = reasons[work.id.slice(1)] ?? "";
  }
}
