// Back, and a tab left open, can show a page that is out of date. Such a page is loaded again.

import { cookie } from "./requests.js";

const navigation = performance.getEntriesByType("navigation")[0];
const madeFor = document.documentElement.dataset.owner;
// Whose page this is. Just after a reload that is the present visitor, or a wrong cookie would reload it for ever.
let owner = (navigation?.type !== "reload" && madeFor) || cookie("owner");
let personal = Boolean(madeFor);

// A newcomer's page shows nobody's ratings, so the first answer on it is that of whoever has the browser by then.
export function claimPage() {
  if (!personal) owner = cookie("owner");
  personal = true;
  return owner;
}

// Hidden at once, since loading may stall.
export function leave() {
  if (!document.body.hidden) location.reload();
  document.body.hidden = true;
}

// After signing in or out, or erasing, the page is another visitor's.
export function leaveIfForeign() {
  if (owner && owner !== cookie("owner")) leave();
  return document.body.hidden;
}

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

leaveIfForeign();
addEventListener("focus", leaveIfForeign);
document.addEventListener("visibilitychange", () => document.hidden || leaveIfForeign());
addEventListener("pageshow", (event) => {
  if (event.persisted && document.body.hidden) return location.reload();
  if (leaveIfForeign() || !document.querySelector("[name=order]")) return;
  const recalled = event.persisted || navigation?.transferSize === 0;
  const stale = recalled && (history.state?.ratingsGiven ?? count()) !== count();
  mark();
  if (stale) location.reload();
});
