// A page that refreshes itself keeps its sideways scroll, and waits while a form in it is open.

let scrolled = [];
const scrollers = () => [...document.querySelectorAll("#live .scroll")];

document.addEventListener("htmx:beforeSwap", (event) => {
  if (document.querySelector("#live details[open]")) event.preventDefault();
  scrolled = scrollers().map((box) => box.scrollLeft);
});

document.addEventListener("htmx:afterSwap", () => {
  scrollers().forEach((box, at) => (box.scrollLeft = scrolled[at] ?? 0));
});
