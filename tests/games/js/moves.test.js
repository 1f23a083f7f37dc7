import assert from "node:assert/strict";
import { test } from "node:test";

import {
  adventurerOptions,
  cardOptions,
  legalMoves,
  passengerOptions,
  tileOptions,
} from "../../../games/static/games/js/logic/moves.js";

const labels = {
  suggest: "Suggest",
  names: { pilot: "Pilot", diver: "Diver" },
  moves: {
    point: "Look here",
    flight: "Helicopter",
    "flight pilot": "Pilot's",
    "flight diver": "Diver's",
    move: "Move",
    shore: "Shore up",
    fly: "Fly",
    lift: "Lift",
    sandbag: "Sandbag",
    escape: "Escape",
    discard: "Discard",
    "lift pilot": "Pilot's lift",
    "lift diver": "Diver's lift",
    "give diver": "Give to Diver",
    "capture fire": "Capture fire",
    "pick move": "Move to…",
    "pick guide diver": "Guide Diver to…",
    "pick point": "Point at…",
    "pick lift": "Choose a landing",
    "pick sandbag": "Choose a tile",
  },
};

const moves = (own, suggested = {}) =>
  legalMoves({ legal: JSON.stringify(own), suggestions: JSON.stringify(suggested) });
const tile = (legal, place) =>
  tileOptions(legal, { cell: "b2", pawns: [], actor: "pilot", ...place }, labels);
const card = (legal, name) => cardOptions(legal, { role: "pilot", card: name }, labels);
const menu = (options) => options.map(({ text, usual }) => (usual ? `${text} (usual)` : text));

test("packed moves get their whole text back", () => {
  const legal = legalMoves({ legal: '{"pilot move": "b2 c3", "pilot capture fire": ""}' });
  assert.deepEqual(
    legal.map((move) => move.text),
    ["pilot move b2", "pilot move c3", "pilot capture fire"],
  );
});

test("a tile offers only its own moves, the plain one first", () => {
  const legal = moves({ "pilot fly": "b2 d4", "pilot shore": "b2", "pilot move": "b2 c3" });
  assert.deepEqual(menu(tile(legal)), ["Move (usual)", "Shore up", "Fly"]);
  assert.deepEqual(menu(tile(legal, { cell: "a1" })), []);
});

test("a flight or a card is never the usual choice", () => {
  assert.deepEqual(menu(tile(moves({ "pilot fly": "b2", "pilot sandbag": "b2" }))), [
    "Fly",
    "Sandbag",
  ]);
});

test("a move without a cell is on the tile where its adventurer stands", () => {
  const legal = moves({ "pilot capture fire": "" });
  assert.deepEqual(menu(tile(legal, { pawns: ["pilot"] })), ["Capture fire"]);
  assert.deepEqual(menu(tile(legal, { pawns: ["diver"] })), []);
});

test("the tile of a teammate who can be guided offers to guide them", () => {
  const legal = moves({ "navigator guide diver": "b3 b4", "navigator move": "b2" });
  const [walk, guide] = tile(legal, { pawns: ["diver"], actor: "navigator" });
  assert.deepEqual(menu([walk, guide]), ["Move (usual)", "Guide Diver to…"]);
  assert.equal(guide.aimed.map(({ cell }) => cell).join(" "), "b3 b4");
  assert.deepEqual(menu(tile(legal, { cell: "a1", pawns: ["diver"] })), ["Guide Diver to…"]);
  assert.deepEqual(menu(tile(legal, { cell: "a1", pawns: ["navigator"] })), []);
});

test("a tile with many flights has one lift for each holder of the card, and says whose", () => {
  const options = tile(
    moves({
      "pilot lift pilot": "b2",
      "pilot lift diver": "b2",
      "pilot lift diver+pilot": "b2",
      "diver lift diver": "b2",
      "diver lift pilot": "b2",
    }),
  );
  assert.deepEqual(menu(options), ["Pilot's lift", "Diver's lift"]);
  assert.deepEqual(
    options.map(({ lifts }) => lifts.length),
    [3, 2],
  );
});

test("suggestions come after one's own moves, and none is usual", () => {
  const options = tile(moves({ "diver sandbag": "b2" }, { "pilot move": "b2" }), {
    canPoint: true,
  });
  assert.deepEqual(menu(options), ["Sandbag", "Move", "Look here"]);
  assert.deepEqual(
    options.map(({ group }) => group),
    ["", "Suggest", "Suggest"],
  );
  assert.deepEqual([options[1].move.event, options[2].move.text], ["suggest", "b2"]);
  assert.deepEqual(menu(tile(moves({}, { "pilot move": "b2" }))), ["Move"]);
});

test("a card offers its own holder's moves with that card", () => {
  const options = card(
    moves({ "pilot give diver fire": "", "pilot give diver wind": "", "diver discard fire": "" }),
    "fire",
  );
  assert.deepEqual(menu(options), ["Give to Diver"]);
  assert.equal(options[0].move.text, "pilot give diver fire");
  assert.deepEqual(options[0].pictures, [{ art: "pawn-diver" }]);
});

test("aiming a special card is usual only if the card can do nothing else", () => {
  const [aim] = card(moves({ "pilot sandbag": "b2 c3" }), "sandbags");
  assert.deepEqual([aim.usual, aim.aimed.map(({ cell }) => cell)], [true, ["b2", "c3"]]);
  assert.deepEqual(
    menu(card(moves({ "pilot lift pilot": "b2", "pilot escape": "" }), "helicopter")),
    ["Escape", "Choose a landing"],
  );
});

test("the largest party of passengers comes first", () => {
  const lifts = moves({ "pilot lift diver": "b2", "pilot lift pilot+diver": "b2" });
  assert.deepEqual(menu(passengerOptions(lifts, labels)), ["Pilot + Diver", "Diver"]);
});

test("a tile lists a few flights at once, and whose they are if that differs", () => {
  const lifts = moves({ "pilot lift diver": "b2", "pilot lift diver+pilot": "b2" });
  assert.deepEqual(menu(tile(lifts)), ["Helicopter: Diver + Pilot", "Helicopter: Diver"]);
  const rivals = moves({ "pilot lift diver": "b2", "diver lift diver": "b2" });
  assert.deepEqual(menu(tile(rivals)), ["Pilot's: Diver", "Diver's: Diver"]);
});

test("an adventurer offers each way to move a pawn, and pointing", () => {
  const legal = moves({ "pilot move": "b2 c3", "pilot guide diver": "b2", "pilot shore": "b2" });
  const options = adventurerOptions(legal, { role: "pilot", pointable: ["a1"] }, labels);
  assert.deepEqual(menu(options), ["Move to…", "Guide Diver to…", "Point at…"]);
  assert.deepEqual(
    options.map(({ aimed }) => aimed.map(({ text }) => text)),
    [["pilot move b2", "pilot move c3"], ["pilot guide diver b2"], ["a1"]],
  );
});
