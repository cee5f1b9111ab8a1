// A painting's page: rating, stepping along the wall, and the zoom, whose library is fetched when first wanted.

import { onArrows, rateByKeys } from "./keys.js";
import { rateInPlace } from "./rating.js";
import { keepReasonsFresh } from "./reasons.js";

const opener = document.querySelector("[data-zoom]");
const dialog = document.querySelector(".zoom");
const view = dialog.querySelector(".zoom-view");
let library;
let viewer;

function loadLibrary() {
  // OpenSeadragon adds an inline style sheet, which the security policy forbids, unless it finds an element
  // of this name. Outside HTML's namespace the element is no style sheet.
  const inert = document.createElementNS(null, "style");
  inert.setAttribute("data-openseadragon-mobile-css", "");
  return new Promise((onload, onerror) => {
    document.head.append(inert, Object.assign(document.createElement("script"), { src: opener.dataset.library, onload, onerror }));
  });
}

const showPlainImage = () => dialog.open && location.replace(opener.href);

function createViewer() {
  const created = OpenSeadragon({
    element: view,
    tileSources: JSON.parse(opener.dataset.zoom),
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

// The open zoom has its own entry in the history, so that Back closes it and stays on the page.
async function followHistory() {
  if (!history.state?.zoomed) return dialog.close();
  if (dialog.open) return;
  dialog.showModal();
  try {
    await (library ??= loadLibrary());
  } catch {
    return showPlainImage();
  }
  if (!dialog.open) return;
  viewer ??= createViewer();
  viewer.canvas.focus();
}

addEventListener("popstate", followHistory);
addEventListener("pageshow", followHistory);

opener.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({ ...history.state, zoomed: true }, "");
  followHistory();
});

dialog.addEventListener("close", () => {
  viewer?.destroy();
  viewer = null;
  if (history.state?.zoomed) history.back();
});

dialog.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".close")) dialog.close();
  else if (button && viewer) {
    const factor = Number(button.dataset.zoomBy);
    if (factor) viewer.viewport.zoomBy(factor).applyConstraints();
    else viewer.viewport.goHome();
  }
});

rateInPlace();
keepReasonsFresh();
rateByKeys(() => document.querySelector("[data-rating]"));
onArrows((step) => document.querySelector(step > 0 ? ".along [rel=next]" : ".along [rel=prev]")?.click());
