// The keyboard's shortcuts. Those that are single characters can be switched off, as speech input needs.

let digitsOn = true;
try {
  digitsOn = !localStorage.digitsOff;
} catch {} // The browser refuses storage.

export function showKeys() {
  document.querySelector(".keys")?.setAttribute("aria-pressed", digitsOn);
}
showKeys();

addEventListener("click", (event) => {
  if (!event.target.closest(".keys")) return;
  digitsOn = !digitsOn;
  showKeys();
  localStorage.digitsOff = digitsOn ? "" : "yes";
});

function onKey(act) {
  addEventListener("keydown", (event) => {
    const taken = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, dialog");
    if (!taken && act(event)) event.preventDefault();
  });
}

// `act` gets 1 for onward and -1 for back.
export function onArrows(act) {
  onKey((event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) act(document.dir === "rtl" ? -step : step);
    return step;
  });
}

// 1 to 5 rate the work that `current` gives, and 0 withdraws its rating.
export function rateByKeys(current) {
  onKey((event) => {
    if (!digitsOn || event.repeat || !/^[0-5]$/.test(event.key)) return false;
    const button = current()?.querySelector(`[name=rating][value$=":${event.key}"]:not([hidden])`);
    button?.click();
    return button;
  });
}
