// Making a new line noticed: by a screen reader, on the island, and while the chat is out of sight.

const PEEK_MS = 5000;
const PULSE_MS = 3600;

// Both are outside the chat, which on a phone is mostly in a closed sheet.
const announcer = added("chat-announcer", "visually-hidden", "aria-live", "polite");
const peek = added("chat-peek", "chat-peek", "aria-hidden", "true");
const timers = new WeakMap();
let unread = ""; // what #open-notes says to a screen reader

function added(id, className, attribute, value) {
  const box = Object.assign(document.createElement("div"), { id, className });
  box.setAttribute(attribute, value);
  return document.body.appendChild(box);
}

function later(element, delay, undo) {
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(undo, delay));
}

const inSight = (chat) => chat.getClientRects().length > 0;
const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });

function show(...paragraphs) {
  peek.replaceChildren(...paragraphs);
  later(peek, PEEK_MS, () => peek.replaceChildren());
}

export function pulse(cell) {
  const tile = cell && document.querySelector(`.tile[data-cell="${cell}"]`);
  if (!tile) return;
  tile.dataset.pulsing = "";
  later(tile, PULSE_MS, () => delete tile.dataset.pulsing);
}

export function notice(chat, lines) {
  const theirs = lines.filter((line) => !("mine" in line.dataset)).map((line) => line.querySelector(".said"));
  if (!theirs.length) return;
  announcer.replaceChildren(...theirs.map((said) => paragraph(said.textContent)));
  if (inSight(chat)) return;
  show(theirs.at(-1).cloneNode(true));
  markUnread(chat.dataset.unread);
}

export function trouble(chat, text) {
  if (inSight(chat)) return;
  announcer.replaceChildren(paragraph(text));
  show(paragraph(text));
}

// The mark hangs on the body, because the button is replaced with every move.
function markUnread(words) {
  unread = words;
  document.body.classList.toggle("chat-unread", Boolean(unread));
  document.getElementById("open-notes")?.setAttribute("aria-description", unread);
}

document.addEventListener("htmx:afterSettle", () => markUnread(unread));
document.getElementById("notes")?.addEventListener("toggle", ({ newState }) => {
  if (newState !== "open") return;
  if (unread) document.querySelector("table-chat")?.scrollIntoView({ block: "nearest" });
  markUnread("");
  peek.replaceChildren();
});
