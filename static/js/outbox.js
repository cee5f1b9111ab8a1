// Answers that the museum has not confirmed. They are kept in the browser, and every page sends them until it does.
// Each carries its order and its owner, so it is safe to send twice, late, or from two tabs at once.

import { showAbandoned, showDelay, showOutdated, showRefusal } from "./alerts.js";
import { moment, orderAt, setClock, since } from "./clock.js";
import { claimPage, leave, leaveIfForeign, noteRating } from "./stale-pages.js";
import { FROM_SCRIPT, PATIENCE, cookie, fetchPage } from "./requests.js";

const OVERDUE = 2500;
const CLOCK_MARGIN = 1000;
const LONGEST_REST = 30000;
// A browser opens six connections to a site. Stalled answers must leave some for the pages.
const AT_ONCE = 3;
const PREFIX = "answer:";

// By painting, since only the last answer about each matters.
const answers = new Map();
const requests = new Map();
const listeners = [];
let lastOrder = 0;

export const pending = () => [...answers.values()];

// `listener(answer, outcome)` hears of each change in an answer. It gets an outcome when the museum confirms it.
export const onAnswer = (listener) => listeners.push(listener);

function announce(answer, outcome) {
  for (const listener of listeners) listener(answer, outcome);
  showDelay(pending().filter((each) => each.overdue), sendAgain);
}

function stored() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => JSON.parse(localStorage[key]));
  } catch {
    return []; // The browser refuses storage.
  }
}

const keyOf = (answer) => `${PREFIX}${answer.fields.owner}:${answer.painting}`;
const storedOrder = (painting, owner = cookie("owner")) =>
  stored().find((each) => each.painting === painting && each.fields.owner === owner)?.fields.order ?? 0;
// It waits in storage until its gallery comes back.
const isPutAside = (answer) => answer.fields.owner && cookie("earlier_owners").includes(answer.fields.owner);

function keep(answer) {
  const { painting, action, fields, title } = answer;
  cancel(answers.get(painting));
  answers.set(painting, answer);
  try {
    localStorage[keyOf(answer)] = JSON.stringify({ painting, action, fields, title });
    answer.stored = true;
  } catch {}
}

function forget(answer) {
  cancel(answer);
  answers.delete(answer.painting);
  // Another tab may have stored a later one.
  if (storedOrder(answer.painting, answer.fields.owner) === answer.fields.order) localStorage.removeItem(keyOf(answer));
}

function cancel(answer) {
  requests.get(answer)?.abort();
  requests.delete(answer);
}

// The button's value begins with the painting's id. `order` is for an answer that counts from an earlier moment.
export function send(form, button, { title, order } = {}) {
  const [painting] = button.value.split(":");
  const pressed = order ? undefined : moment();
  order ??= lastOrder = Math.max(orderAt(pressed), lastOrder + 1, storedOrder(painting) + 1);
  const fields = { ...Object.fromEntries(new FormData(form)), [button.name]: button.value, owner: claimPage(), order };
  delete fields.csrfmiddlewaretoken;
  const answer = { painting, action: form.getAttribute("action"), fields, title, pressed };
  keep(answer);
  announce(answer);
  if (requests.size >= AT_ONCE) cancel([...requests.keys()][0]);
  sendWaiting(answer);
}

function sendWaiting(first) {
  if (leaveIfForeign()) return;
  for (const answer of [first, ...pending()]) {
    if (pending().includes(answer) && !answer.resting && !requests.has(answer) && requests.size < AT_ONCE) attempt(answer);
  }
}

function wake(answer) {
  clearTimeout(answer.resting);
  answer.resting = undefined;
}

function sendAgain() {
  pending().forEach(cancel);
  pending().forEach(wake);
  sendWaiting();
}

function markOverdue(answer) {
  if (!pending().includes(answer)) return;
  answer.overdue = true;
  announce(answer);
}

async function attempt(answer) {
  const request = new AbortController();
  requests.set(answer, request);
  setTimeout(() => markOverdue(answer), OVERDUE);
  setTimeout(() => request.abort(), PATIENCE);
  const reply = await post(answer, request.signal).catch(() => ({}));
  if (requests.get(answer) !== request) return;
  requests.delete(answer);
  // The browser was signed out from elsewhere, which the page will say when it is loaded again.
  if (reply.status === 409 && answer.pressed) leave();
  if (leaveIfForeign()) return;
  if (reply.outcome) confirm(answer, reply.outcome);
  else if ([400, 403, 404].includes(reply.status)) {
    forget(answer);
    announce(answer);
    showRefusal(answer.title, reply.reason);
  } else {
    answer.trouble = reply.reason;
    answer.rest = Math.min(2 * (answer.rest ?? 1000), LONGEST_REST);
    answer.resting = setTimeout(() => {
      wake(answer);
      sendWaiting();
    }, Math.max(answer.rest, reply.wait || 0));
    markOverdue(answer);
  }
  sendWaiting();
}

async function post(answer, signal) {
  const ask = () =>
    fetch(answer.action, {
      method: "POST",
      body: new URLSearchParams(answer.fields),
      // From the cookie, since signing in to the admin replaces the token that the page holds.
      headers: { ...FROM_SCRIPT, "X-CSRFToken": cookie("csrftoken") },
      signal,
    });
  let response = await ask();
  if (response.status === 403) {
    await fetchPage(document.documentElement.dataset.formUrl); // Any page with a form sets the cookie again.
    response = await ask();
  }
  if (response.ok) return { outcome: await response.json() };
  const worded = response.headers.get("Content-Type")?.startsWith("text/plain");
  return { status: response.status, reason: worded ? await response.text() : "", wait: 1000 * response.headers.get("Retry-After") };
}

function confirm(answer, outcome) {
  setClock(outcome.order);
  if (outcome.outdated && correctOrder(answer)) return;
  forget(answer);
  noteRating();
  announce(answer, outcome);
  if (outcome.outdated && answer.pressed && answer.title) showOutdated(answer.title);
  document.dispatchEvent(new Event("rated"));
  pending().forEach(wake);
}

// A page out of the browser's cache has an old clock. By the right one, the answer may be the later after all.
function correctOrder(answer) {
  if (!answer.pressed || storedOrder(answer.painting) > answer.fields.order) return false;
  const order = orderAt(answer.pressed);
  // Any clock is off by as long as a reply takes.
  if (order - answer.fields.order < since(answer.pressed) + CLOCK_MARGIN) return false;
  lastOrder = Math.max(lastOrder, order);
  keep({ ...answer, fields: { ...answer.fields, order } });
  return true;
}

// Takes up what other pages have left.
function collect() {
  if (document.hidden || leaveIfForeign()) return;
  const abandoned = stored().filter((left) => left.fields.owner !== cookie("owner") && !isPutAside(left));
  for (const left of abandoned) localStorage.removeItem(keyOf(left));
  if (abandoned.length) showAbandoned();
  for (const left of stored().filter((each) => !isPutAside(each))) {
    if (left.fields.order <= answers.get(left.painting)?.fields.order) continue;
    const answer = { ...left, fields: { ...left.fields, owner: claimPage(), late: 1 } };
    keep(answer);
    announce(answer);
  }
  pending().forEach(wake);
  sendWaiting();
}

// Adding a gallery's ratings to one's own takes its unconfirmed ones too. The next page sends them.
function adopt(owner) {
  if (leaveIfForeign()) return;
  for (const left of stored().filter((each) => each.fields.owner === owner)) {
    if (left.fields.order > storedOrder(left.painting)) keep({ ...left, fields: { ...left.fields, owner: cookie("owner") } });
    localStorage.removeItem(keyOf(left));
  }
}

document.querySelector("[data-adds]")?.addEventListener("submit", (event) => adopt(event.target.dataset.adds));
// By then the page's own script is listening.
addEventListener("DOMContentLoaded", collect);
document.addEventListener("visibilitychange", collect);
addEventListener("online", sendAgain);
// The next page needs the connections, and sends these itself.
addEventListener("pagehide", () => pending().forEach(cancel));
