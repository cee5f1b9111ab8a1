// Telling the visitor what has become of an answer. The words are in templates/visit/parts/alerts.html.

const LONGEST_TITLE = 40;
const alerts = document.querySelector(".alerts");
const { content, dataset: words } = document.querySelector("#alert");
let delay;

const shorten = (text) => ([...text].length > LONGEST_TITLE ? `${[...text].slice(0, LONGEST_TITLE - 1).join("").trim()}…` : text);
const fill = (sentence, value) => sentence.replace(/\{\w+\}/, () => shorten(String(value)));

function show(headline, detail, retry) {
  const alert = content.firstElementChild.cloneNode(true);
  alert.querySelector("strong").textContent = headline;
  alert.querySelector("span").textContent = detail;
  const button = alert.querySelector("[data-retry]");
  if (retry) button.addEventListener("click", retry);
  else button.remove();
  alert.querySelector(".close").addEventListener("click", () => alert.remove());
  alerts.append(alert);
  return alert;
}

// One alert for all the answers that are overdue. Once dismissed, it stays away until it has something else to say.
export function showDelay(answers, retry) {
  const [first] = answers;
  const one = first?.title ? fill(words.oneDelayed, first.title) : words.answerDelayed;
  const headline = answers.length > 1 ? fill(words.manyDelayed, answers.length) : first && one;
  const detail = `${first?.trouble ?? ""} ${answers.every((answer) => answer.stored) ? words.kept : words.notKept}`;
  if (delay?.headline === headline && delay?.detail === detail) return;
  delay?.alert?.remove();
  delay = { headline, detail, alert: first && show(headline, detail, retry) };
}

export const showRefusal = (title, reason) => show(title ? fill(words.refused, title) : words.answerRefused, reason || words.noCookies);
export const showOutdated = (title) => show(fill(words.outdated, title), words.outdatedWhy);

export function showAbandoned() {
  const signedOut = document.querySelector(".signed-out p");
  if (signedOut) signedOut.append(` ${words.abandoned}`);
  else show(words.abandoned, words.abandonedWhy);
}

// Puts a note in `place` that `button`'s answer is unconfirmed. Without a button, takes it away.
export function notePending(place, scope, button) {
  place.querySelector(".pending")?.remove();
  scope.querySelector("button[aria-describedby]")?.removeAttribute("aria-describedby");
  if (!button) return;
  const id = `pending-${button.value}`;
  place.append(Object.assign(document.createElement("em"), { id, className: "pending", textContent: words.pending }));
  button.setAttribute("aria-describedby", id);
}
