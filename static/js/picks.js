// The second click of a double click can land on the next grid's button, and would pass over paintings unseen.

document.querySelector(".onward").addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
