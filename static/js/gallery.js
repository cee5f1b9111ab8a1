// My gallery: its counts follow the ratings.

import { onAnswer, pending } from "./outbox.js";
import { rateInPlace } from "./rating.js";
import { fetchPage } from "./requests.js";

let latest;
let incomplete = false;

async function recount() {
  const asked = (latest = fetchPage(location.href).catch(() => null));
  const page = await asked;
  if (asked !== latest) return;
  const counts = page?.querySelectorAll(".tabs .small");
  // With no reply, no count is better than a wrong one. With no ratings, the page has no tabs.
  document.querySelectorAll(".tabs .small").forEach((count, place) => {
    count.textContent = page ? (counts[place]?.textContent ?? 0) : "";
  });
}

rateInPlace();
onAnswer((answer, outcome) => {
  if (!outcome) return;
  // A rating that another page left unsent may belong among the paintings shown.
  incomplete ||= outcome.rating > 0 && !document.getElementById(`p${answer.painting}`);
  if (incomplete && !pending().length) location.reload();
  else recount();
});
