// A page that Back brings out of the browser's memory is loaded again if ratings were given since it was left.

function count() {
  try {
    return Number(sessionStorage.ratingsGiven ?? 0);
  } catch {
    return 0; // The browser refuses storage.
  }
}

const mark = () => history.replaceState({ ...history.state, ratingsGiven: count() }, "");

export function noteRating() {
  try {
    sessionStorage.ratingsGiven = count() + 1;
  } catch {}
  mark();
}

addEventListener("pageshow", (event) => {
  const recalled = event.persisted || performance.getEntriesByType("navigation")[0]?.transferSize === 0;
  const stale = recalled && (history.state?.ratingsGiven ?? count()) !== count();
  mark();
  if (stale) location.reload();
});
