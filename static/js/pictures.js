// A browser never asks again for a picture that failed to load. This does, at growing intervals.

const FIRST_WAIT = 2000;
const LONGEST_WAIT = 60000;
let wait = FIRST_WAIT;
let timer;

function retry() {
  clearTimeout(timer);
  timer = null;
  if (document.hidden) return;
  for (const image of document.images) if (image.complete && !image.naturalWidth) image.src = image.getAttribute("src");
}

function retryLater() {
  timer ??= setTimeout(() => {
    wait = Math.min(wait * 2, LONGEST_WAIT);
    retry();
  }, wait);
}

function retryAfresh() {
  wait = FIRST_WAIT;
  retry();
}

document.addEventListener("error", (event) => event.target.matches("img") && retryLater(), { capture: true });
document.addEventListener("visibilitychange", retryAfresh);
addEventListener("online", retryAfresh);
// Some may have failed before this script ran.
retryLater();
