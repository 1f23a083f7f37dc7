// What happens around each swap of the table, on every page that has one.

import { cancelChoice } from "./choosing.js";
import { prepareTables } from "./keyboard.js";
import { pawnPlaces, show, skip } from "./show.js";

export function newsOf(table) {
  const news = table.querySelector(".news");
  return { entries: [...news.content.children], whole: "whole" in news.dataset };
}

// Calls `react({ table, entries, whole, duration })` once a new table is in place.
export function onNewTable(react) {
  let pawnsBefore = null;
  let old = null;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status === 204) return;
    skip();
    cancelChoice();
    old = document.querySelector(".table");
    pawnsBefore = pawnPlaces(old);
  });
  document.addEventListener("htmx:afterSettle", () => {
    const table = document.querySelector(".table");
    if (!old || table === old) return;
    old = null;
    prepareTables();
    const { entries, whole } = newsOf(table);
    const duration = show(table, whole ? [] : entries, pawnsBefore);
    react({ table, entries, whole, duration });
  });
}
