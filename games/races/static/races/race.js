// Keeps the rival's panel up to date, and stands its pawns on the player's island as ghosts.

const THINKING_POLL = 2000; // ms

const panel = document.getElementById("rival");
let table = document.getElementById("table");
let timer = null;
let latest = 0;

function placeGhosts() {
  for (const ghosts of document.querySelectorAll(".tile .ghosts")) ghosts.remove();
  for (const pawn of panel.querySelectorAll("[data-ghost]")) {
    const tile = table.querySelector(`.tile[data-cell="${pawn.dataset.ghost}"]`);
    const ghosts = tile.querySelector(".ghosts") ?? tile.appendChild(document.createElement("span"));
    ghosts.className = "ghosts";
    ghosts.append(pawn.querySelector("svg").cloneNode(true));
  }
}

async function update() {
  clearTimeout(timer);
  const request = ++latest;
  const html = await fetch(panel.dataset.url).then((reply) => (reply.ok ? reply.text() : null)).catch(() => null);
  if (request !== latest) return;
  if (html) panel.innerHTML = html;
  placeGhosts();
  if (!html || panel.querySelector("[data-thinking]")) timer = setTimeout(update, THINKING_POLL);
}

document.addEventListener("htmx:afterSettle", () => {
  const old = table;
  table = document.getElementById("table");
  if (table === old) return;
  placeGhosts();
  update();
});
update();
