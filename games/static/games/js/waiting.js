// The lobby and a table's waiting room keep themselves up to date.

import { follow } from "./live.js";

const room = document.getElementById("room");
let loading = false;
let again = false;

async function refresh() {
  if (document.hidden) return;
  if (loading) return void (again = true);
  loading = true;
  const values = { company: document.getElementById("company").dataset.digest ?? "" };
  await htmx.ajax("GET", room.dataset.refresh, { source: room, values, target: "#company", swap: "outerHTML" }).catch(() => {});
  loading = false;
  if (!again) return;
  again = false;
  refresh();
}

follow(room.dataset.topic, refresh);
