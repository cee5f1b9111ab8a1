// The zoom on a painting's images. Its library is fetched when first wanted.

const openers = [...document.querySelectorAll("[data-zoom]")];
const dialog = document.querySelector(".zoom");
const view = dialog.querySelector(".zoom-view");
let library;
let viewer;
// The place of the image that is shown.
let shown = 0;

function loadLibrary() {
  // OpenSeadragon adds an inline style sheet, which the security policy forbids, unless it finds an element
  // of this name. Outside HTML's namespace the element is no style sheet.
  const inert = document.createElementNS(null, "style");
  inert.setAttribute("data-openseadragon-mobile-css", "");
  return new Promise((onload, onerror) => {
    document.head.append(inert, Object.assign(document.createElement("script"), { src: dialog.dataset.library, onload, onerror }));
  });
}

const showPlainImage = () => dialog.open && location.replace(openers[shown].href);

function createViewer() {
  const created = OpenSeadragon({
    element: view,
    drawer: "canvas",
    showNavigationControl: false,
    maxZoomPixelRatio: 2 * devicePixelRatio,
    minZoomImageRatio: 1,
    visibilityRatio: 1,
    animationTime: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 0.7,
  });
  Object.assign(created.canvas, { role: "application", ariaLabel: view.dataset.name });
  created.addHandler("open-failed", showPlainImage);
  // Its letter keys would rotate and mirror the painting.
  created.addHandler("canvas-key", (event) => (event.preventDefaultAction ||= /^[rf]$/i.test(event.originalEvent.key)));
  return created;
}

function show(place) {
  shown = (place + openers.length) % openers.length;
  const { zoom, caption, notice } = openers[shown].dataset;
  dialog.querySelector(".zoom-caption").textContent = caption;
  dialog.querySelector(".rights").textContent = notice;
  dialog.querySelector(".zoom-number")?.replaceChildren(shown + 1);
  viewer?.open(JSON.parse(zoom));
}

function step(by) {
  show(shown + by);
  history.replaceState({ ...history.state, image: shown }, "");
}

// The open zoom has its own entry in the history, so that Back closes it and stays on the page.
async function followHistory() {
  if (!history.state?.zoomed) return dialog.close();
  if (dialog.open) return;
  show(history.state.image ?? 0);
  dialog.showModal();
  try {
    await (library ??= loadLibrary());
  } catch {
    return showPlainImage();
  }
  if (!dialog.open) return;
  viewer ??= createViewer();
  show(shown);
  viewer.canvas.focus();
}

addEventListener("popstate", followHistory);
addEventListener("pageshow", followHistory);

for (const [image, opener] of openers.entries()) {
  opener.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState({ ...history.state, zoomed: true, image }, "");
    followHistory();
  });
}

// While the whole image is in view there is nowhere to pan, so the arrows move between images too.
dialog.addEventListener("keydown", (event) => {
  const isWhole = !viewer?.isOpen() || viewer.viewport.getZoom() <= 1.01 * viewer.viewport.getHomeZoom();
  const onward = document.dir === "rtl" ? -1 : 1;
  const by = { PageDown: 1, PageUp: -1, ...(isWhole && { ArrowRight: onward, ArrowLeft: -onward }) }[event.key];
  if (!by || openers.length < 2 || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  step(by);
}, { capture: true });

dialog.addEventListener("close", () => {
  viewer?.destroy();
  viewer = null;
  if (history.state?.zoomed) history.back();
});

dialog.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".close")) dialog.close();
  else if (button?.dataset.step) step(Number(button.dataset.step));
  else if (button && viewer) {
    const factor = Number(button.dataset.zoomBy);
    if (factor) viewer.viewport.zoomBy(factor).applyConstraints();
    else viewer.viewport.goHome();
  }
});
