// The island and each hand are one tab stop each, and the arrow keys move within them.

import { preferences } from "./preferences.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function makeTabStop(button) {
  for (const other of button.parentElement.querySelectorAll("button")) other.tabIndex = other === button ? 0 : -1;
}

export function actingTile(table) {
  return table.querySelector(".pawns .acting").closest(".tile");
}

export function prepareTables() {
  for (const table of document.querySelectorAll(".table")) {
    for (const stop of [actingTile(table), ...table.querySelectorAll(".holder")]) makeTabStop(stop);
    for (const tile of table.querySelectorAll(".tile")) {
      tile.setAttribute("aria-description", preferences.tileOdds ? tile.dataset.odds : "");
    }
  }
  if (document.activeElement.matches(".tile, .card")) makeTabStop(document.activeElement);
}

// The nearest button that way, preferring those straight ahead, so that gaps of sea are crossed.
function neighbour(from, [dx, dy], among) {
  const origin = from.getBoundingClientRect();
  let best = null;
  let bestCost = Infinity;
  for (const button of among) {
    const box = button.getBoundingClientRect();
    const [x, y] = [box.left - origin.left, box.top - origin.top];
    const ahead = x * dx + y * dy;
    const cost = ahead + 20 * Math.abs(x * dy + y * dx);
    if (ahead > 5 && cost < bestCost) [best, bestCost] = [button, cost];
  }
  return best;
}

document.addEventListener("keydown", (event) => {
  const group = event.target.closest(".island, .hands");
  if (!group || !(event.key in DIRECTIONS) || event.altKey) return;
  event.preventDefault();
  neighbour(event.target, DIRECTIONS[event.key], group.querySelectorAll("button"))?.focus();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".table :is(.tile, .card, .holder)")) makeTabStop(target);
});

document.addEventListener("preferences", prepareTables);
prepareTables();
