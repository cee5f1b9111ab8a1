// Sending a form without leaving the page, and saying so when that fails.

import { noteRating } from "./fresh.js";

const PATIENCE = 15000;
let queue = Promise.resolve();

class Refusal extends Error {}

async function post(form, button) {
  const body = new URLSearchParams(new FormData(form));
  body.set(button.name, button.value);
  const response = await fetch(form.action, {
    method: "POST",
    body,
    headers: { "X-Requested-With": "fetch" },
    signal: AbortSignal.timeout(PATIENCE),
    keepalive: true,
  });
  if (response.ok) {
    noteRating();
    return response;
  }
  // The page's CSRF token has lapsed. A fresh copy of the page has one that a retry can use.
  if (response.status === 403) {
    const field = "[name=csrfmiddlewaretoken]";
    form.querySelector(field).value = (await fetchPage(location.href)).querySelector(field).value;
  }
  throw response.headers.get("Content-Type")?.startsWith("text/plain") ? new Refusal(await response.text()) : new Error();
}

// One at a time, so that the last tap is the one that stays. Those still waiting go at once when the page is left.
export function send(form, button) {
  const leaving = new Promise((left) => addEventListener("pagehide", left, { once: true }));
  const sent = Promise.race([queue, leaving]).then(() => post(form, button));
  queue = sent.catch(() => {});
  return sent;
}

export const parsePage = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

export async function fetchPage(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) });
  if (!response.ok) throw new Error(response.statusText);
  return parsePage(response);
}

export function showMishap(error, retry, title) {
  const mishap = document.querySelector("#mishap").content.firstElementChild.cloneNode(true);
  const headline = mishap.querySelector("strong");
  if (title) headline.textContent = headline.dataset.words.replace("{title}", () => title);
  if (error instanceof Refusal) mishap.querySelector("span").textContent = error.message;
  mishap.querySelector("[data-retry]").addEventListener("click", retry);
  mishap.querySelector(".close").addEventListener("click", () => mishap.remove());
  document.querySelector(".mishaps").append(mishap);
  return mishap;
}

export function say(words) {
  document.querySelector("#spoken").textContent = words;
}
