// Back, and a tab left open, can show a page that is out of date. Such a page is loaded again.

import { cookie } from "./sending.js";

const arrival = performance.getEntriesByType("navigation")[0];
// Whose ratings the page shows. A newcomer's page is nobody's until they answer on it.
let owner = document.documentElement.dataset.owner;

export const claimPage = () => (owner ||= cookie("owner"));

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

// A page that was just reloaded is the visitor's own, whatever the cookie says, or it could reload for ever.
if (arrival?.type === "reload" && owner !== cookie("owner")) owner = "";
leaveIfForeign();
addEventListener("focus", leaveIfForeign);
document.addEventListener("visibilitychange", () => document.hidden || leaveIfForeign());
addEventListener("pageshow", (event) => {
  if (leaveIfForeign() || !document.querySelector("[name=order]")) return;
  const recalled = event.persisted || arrival?.transferSize === 0;
  const stale = recalled && (history.state?.ratingsGiven ?? count()) !== count();
  mark();
  if (stale) location.reload();
});
