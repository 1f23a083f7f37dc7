// Sends the page's moves and fetches its news, through htmx.

import { Sender, bringsBoard } from "./logic/sender.js";

const screen = document.getElementById("screen");

function shown() {
  const { version, moves = "-1", pausedBy = "" } = document.getElementById("table").dataset;
  const company = document.getElementById("company")?.dataset.digest ?? "";
  return { version, moves, paused_by: pausedBy, company };
}

// A source of its own for each request: htmx ties a request's events to that element.
async function request(verb, url, values) {
  const source = screen.appendChild(document.createElement("div"));
  source.hidden = true;
  let status = 0;
  source.addEventListener("htmx:afterRequest", ({ detail }) => (status = detail.xhr.status));
  try {
    await htmx.ajax(verb, url, { source, values, target: "#table", swap: "outerHTML settle:0ms" });
  } catch {
    // No answer: the status stays 0.
  }
  source.remove();
  return status;
}

const sender = new Sender({
  post: (values) => request("POST", screen.dataset.play, values),
  get: () => request("GET", screen.dataset.refresh, shown()),
  shown() {
    const isFinishing = "finishing" in document.getElementById("table").dataset;
    return isFinishing ? { ...shown(), finishing: "" } : shown();
  },
  setBusy(isBusy) {
    if (isBusy) screen.setAttribute("aria-busy", "true");
    else screen.removeAttribute("aria-busy");
  },
  setTrouble(kind) {
    for (const line of document.querySelectorAll("[data-trouble]")) {
      line.hidden = line.dataset.trouble !== kind;
    }
  },
});

export const send = (values) => sender.send(values);

// Catch up with moves that were made by a teammate, in another tab or on another device.
export function refresh() {
  if (!document.hidden && screen.dataset.refresh) sender.refresh();
}

// News of this page's own move needs no request: the move's answer brings that version.
export async function catchUp(version) {
  if (version === undefined || (await sender.lacks(version))) refresh();
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "table" || !bringsBoard(detail.xhr.status)) return;
  Object.assign(detail, { shouldSwap: true, isError: false });
});

addEventListener("online", () => (sender.isWaitingToRetry ? sender.retryNow() : refresh()));
addEventListener("beforeunload", (event) => {
  if (sender.isWaitingToRetry) event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", refresh);
