// The language menu. A corridor notes the visitor's place in the address, after the links were written.

const menu = document.querySelector(".languages");

menu.addEventListener("toggle", () => {
  for (const link of menu.querySelectorAll("a")) {
    if (link.pathname !== location.pathname) continue;
    const address = new URL(location.href);
    address.searchParams.set("lang", link.hreflang);
    link.href = address;
  }
});

addEventListener("click", (event) => {
  if (!menu.contains(event.target)) menu.open = false;
});

menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
