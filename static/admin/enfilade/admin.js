// Small comforts for every admin page. Each page works without them.

const POLL_MILLISECONDS = 2000;

// While the part of a page called #live is busy, keep fetching it again.
async function follow() {
  const live = document.querySelector("#live[data-busy]");
  if (!live) return;
  if (!document.hidden && !live.contains(document.activeElement)) {
    const response = await fetch(location.href).catch(() => null);
    if (response?.ok) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#live");
      if (!fresh) return location.reload();
      live.replaceWith(fresh);
    }
  }
  setTimeout(follow, POLL_MILLISECONDS);
}
setTimeout(follow, POLL_MILLISECONDS);

document.addEventListener("click", async ({ target }) => {
  for (const filter of document.querySelectorAll("details.filter[open]")) {
    filter.open = filter.contains(target);
  }
  if (target.dataset.copied) {
    const link = target.previousElementSibling;
    link.select();
    await navigator.clipboard.writeText(link.value);
    target.textContent = target.dataset.copied;
  }
});
