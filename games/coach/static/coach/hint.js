// Asks for a hint, draws it on the island, and keeps what is left of it there while it is followed.

const POLL = 400; // ms
const LONGEST_POLL = 3000;

const settings = document.getElementById("hinting").dataset;
const token = JSON.parse(document.body.getAttribute("hx-headers"));
let table = document.getElementById("table");
let isShown = false;
let latest = 0;

function clear() {
  for (const part of table.querySelectorAll(".hint, .plan")) part.remove();
  table.querySelector("#ask-hint")?.setAttribute("aria-pressed", isShown);
}

function say(text) {
  document.getElementById("announcer").textContent = text;
}

function show(html) {
  const parts = document.createRange().createContextualFragment(html);
  const [words, plan] = [parts.querySelector(".hint"), parts.querySelector(".plan")];
  if (words?.isEqualNode(table.querySelector(".hint"))) return;
  isShown = Boolean(words);
  clear();
  if (plan) table.querySelector(".island").append(plan);
  if (words) table.querySelector(".prompt").append(words);
  if (words) say(words.textContent);
}

// A refusal comes as a hint too. Any other error is a whole page.
async function textOf(reply) {
  const text = await reply.text();
  return reply.ok || text.includes('class="hint"') ? text : null;
}

async function load(method, wait = POLL) {
  const request = ++latest;
  const html = await fetch(settings.url, { method, headers: token }).then(textOf).catch(() => null);
  if (request !== latest) return;
  if (html === null) return show(document.getElementById("hinting").innerHTML);
  show(html);
  if (!table.querySelector(".hint[data-pending]")) return;
  setTimeout(() => request === latest && load("GET", Math.min(wait * 1.2, LONGEST_POLL)), wait);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#ask-hint")) return;
  isShown = !isShown;
  latest++;
  clear();
  if (isShown) load("POST");
});

document.addEventListener("htmx:afterSettle", () => {
  const old = table;
  table = document.getElementById("table");
  if (table !== old && isShown) load("GET");
});
