// The event form: the director's own time zone, and spare board rows shown one at a time.

const zone = document.querySelector("[data-guess-zone] [name=time_zone]");
if (zone) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some((option) => option.value === own)) zone.value = own;
}

const addBoard = document.getElementById("add-board");
if (addBoard) {
  const difficultyOf = (row) => row.querySelector("select");
  const spare = [...document.querySelectorAll(".board-row")].filter((row) => !difficultyOf(row).value);
  for (const row of spare) row.hidden = true;
  addBoard.hidden = !spare.length;
  addBoard.addEventListener("click", () => {
    const row = spare.shift();
    row.hidden = false;
    difficultyOf(row).value = "normal";
    difficultyOf(row).focus();
    addBoard.hidden = !spare.length;
  });
}
