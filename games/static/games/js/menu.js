// The menu that opens beside a tile or a card.

import { element } from "./dom.js";

const GAP = 6;
const menu = document.getElementById("menu");
let anchor = null;

export const menuAnchor = () => anchor;

// Each option is { text, pictures, group, usual, run }. Choosing the anchor again runs the `usual` one.
export function openMenu(beside, title, note, options) {
  closeMenu();
  anchor = beside;
  anchor.classList.add("chosen");
  const buttons = options.map(({ text, pictures, usual, run }) => {
    const button = element("button", { className: usual ? "usual" : "" }, ...pictures, text);
    button.addEventListener("click", () => {
      closeMenu();
      run();
    });
    return button;
  });
  menu.replaceChildren(element("h2", { id: "menu-title" }, title), element("p", { id: "menu-note" }, note));
  options.forEach(({ group }, index) => {
    if (group && group !== options[index - 1]?.group) menu.append(element("h3", {}, group));
    if (group) buttons[index].setAttribute("aria-description", group);
    menu.append(buttons[index]);
  });
  menu.setAttribute("aria-describedby", "menu-note");
  menu.tabIndex = -1;
  menu.showPopover();
  place();
  (buttons[0] ?? menu).focus({ preventScroll: true });
}

export function closeMenu() {
  if (!anchor) return;
  const hadFocus = menu.contains(document.activeElement);
  menu.hidePopover();
  anchor.classList.remove("chosen");
  if (hadFocus) anchor.focus({ preventScroll: true });
  anchor = null;
}

export function runUsual() {
  menu.querySelector(".usual")?.click();
  closeMenu();
}

function place() {
  if (!anchor) return;
  const box = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const within = (value, room) => Math.max(GAP, Math.min(value, room - GAP));
  const fitsBelow = box.bottom + height + 2 * GAP <= innerHeight;
  menu.style.left = `${within(box.left + (box.width - width) / 2, innerWidth - width)}px`;
  menu.style.top = `${within(fitsBelow ? box.bottom + GAP : box.top - height - GAP, innerHeight - height)}px`;
}

menu.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...menu.querySelectorAll("button")];
  if (!buttons.length) return closeMenu();
  buttons.at((buttons.indexOf(document.activeElement) + step) % buttons.length).focus();
});

addEventListener("resize", place);
addEventListener("scroll", place);
