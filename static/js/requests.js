// Asking the museum without leaving the page.

export const PATIENCE = 15000;
export const FROM_SCRIPT = { "X-Requested-With": "fetch" };

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";

export const parsePage = (text) => new DOMParser().parseFromString(text, "text/html");

export async function fetchPage(url) {
  const response = await fetch(url, { headers: FROM_SCRIPT, signal: AbortSignal.timeout(PATIENCE) });
  if (!response.ok) throw new Error(response.statusText);
  return parsePage(await response.text());
}

export function say(words) {
  document.querySelector("#spoken").textContent = words;
}
