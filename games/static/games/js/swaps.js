// What happens around each swap of the table, on every page that has one.

import { suspendChoice } from "./choosing.js";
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
  let resumeChoice = null;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const table = document.querySelector(".table");
    if (detail.xhr.status === 204 || !detail.target.contains(table)) return;
    old = table;
    skip();
    resumeChoice = suspendChoice();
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
    resumeChoice(table);
  });
}
