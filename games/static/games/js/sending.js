// Gets a move to the server exactly once. The server plays a repeated request only once,
// so after a failure the same request is simply sent again until it gets an answer.

const FIRST_RETRY = 1000;
const LONGEST_WAIT = 8000;

const screen = document.getElementById("screen");
let pending = null; // { values, wait, timer }
let refreshing = false;

function trouble(kind) {
  for (const line of document.querySelectorAll("[data-trouble]")) line.hidden = line.dataset.trouble !== kind;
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

async function attempt() {
  pending.timer = null;
  const status = await request("POST", screen.dataset.play, pending.values);
  if (status === 0 || status === 429 || status >= 500) {
    trouble("offline");
    pending.timer = setTimeout(attempt, pending.wait);
    pending.wait = Math.min(pending.wait * 2, LONGEST_WAIT);
    return;
  }
  trouble(status < 300 || bringsTable(status) ? null : "refused");
  pending = null;
  screen.removeAttribute("aria-busy");
}

// A stale or illegal move is answered with the fresh table and the reason.
function bringsTable(status) {
  return status === 409 || status === 422;
}

export function send(values) {
  if (pending) return;
  const { version, finishing } = document.getElementById("table").dataset;
  pending = { values: { ...values, version, ...(finishing === undefined ? {} : { finishing }) }, wait: FIRST_RETRY };
  screen.setAttribute("aria-busy", "true");
  attempt();
}

// Catch up with moves that were made in another tab or on another device.
async function refresh() {
  if (pending || refreshing || document.hidden || !screen.dataset.refresh) return;
  refreshing = true;
  await request("GET", screen.dataset.refresh, { version: document.getElementById("table").dataset.version });
  refreshing = false;
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (bringsTable(detail.xhr.status)) Object.assign(detail, { shouldSwap: true, isError: false });
});

addEventListener("online", () => {
  if (!pending?.timer) return refresh();
  clearTimeout(pending.timer);
  attempt();
});
addEventListener("beforeunload", (event) => pending?.timer && event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", refresh);
