// Sends forms one at a time, each until the museum replies. An answer carries its order, so it is safe to send twice.

import { showDelay } from "../js/alerts.js";
import { PATIENCE, parsePage } from "../js/requests.js";

const OVERDUE = 2500;
const LONGEST_REST = 30000;
const waiting = [];
let last = Promise.resolve();
let hurry;

export const isWaiting = () => waiting.length > 0;

const showOverdue = () => showDelay(waiting.filter((each) => each.overdue), () => hurry());

// Returns whether that is news to the visitor.
export function warnOfDelay() {
  const isNews = waiting.some((each) => !each.overdue);
  for (const each of waiting) each.overdue = true;
  showOverdue();
  return isNews;
}

// Gives the page that comes back. `fields` is called when its turn comes, by when the form has the latest order.
export function send(action, fields, title) {
  const answer = { title };
  waiting.push(answer);
  setTimeout(() => waiting.includes(answer) && warnOfDelay(), OVERDUE);
  // The pause lets whoever awaits the last reply bring the form up to date.
  last = last.then(() => new Promise((resume) => setTimeout(resume))).then(() => deliver(answer, action, new URLSearchParams(fields())));
  return last;
}

async function deliver(answer, action, body) {
  for (let rest = 1000; ; rest = Math.min(2 * rest, LONGEST_REST)) {
    const request = new AbortController();
    const hurried = new Promise((resume) => (hurry = resume)).then(() => request.abort());
    setTimeout(() => request.abort(), PATIENCE);
    const { page, wait, trouble } = await post(action, body, request.signal).catch(() => ({}));
    if (page) {
      waiting.shift();
      showOverdue();
      return page;
    }
    answer.trouble = trouble;
    warnOfDelay();
    await Promise.race([hurried, new Promise((resume) => setTimeout(resume, Math.max(rest, wait || 0)))]);
  }
}

async function post(action, body, signal) {
  const response = await fetch(action, { method: "POST", body, signal, credentials: "omit" });
  const page = parsePage(await response.text());
  const refusal = response.status === 429 || response.status >= 500 ? page.querySelector(".error p") : null;
  if (page.querySelector(".frame-foot") && !refusal) return { page };
  return { trouble: refusal?.textContent, wait: 1000 * response.headers.get("Retry-After") };
}

addEventListener("online", () => hurry?.());
