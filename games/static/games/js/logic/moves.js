// Sorts the server's list of legal moves into menus. The rules stay on the server.
//
// An option is { text, pictures, group, usual }, and one of these says what choosing it does:
// `move` plays it, `lifts` asks who flies along, and `aimed` asks for a tile.
// A picture is { art } or { icon }.

const TILE_VERBS = [
  "escape",
  "capture",
  "swim",
  "move",
  "shore",
  "fly",
  "guide",
  "sandbag",
  "lift",
];
const USUAL_VERBS = ["swim", "move", "shore"];
const SPECIALS = { sandbags: "sandbag", helicopter: "lift" };
const ICONS = { sandbag: "sandbags", lift: "helicopter", escape: "helicopter", point: "eye" };
const AIMED_VERBS = ["move", "fly", "guide"];
const MOST_FLIGHTS_LISTED = 4;

/** `packed` is JSON such as {"pilot move": "b2 c3"}. Moves with one `aim` are picked together. */
function unpack(packed, event) {
  return Object.entries(JSON.parse(packed)).flatMap(([stem, cells]) => {
    const [role, verb, ...rest] = stem.split(" ");
    const aim = verb === "lift" ? `${role} lift` : stem;
    return cells
      .split(" ")
      .map((cell) => ({ text: `${stem} ${cell}`.trim(), role, verb, rest, cell, event, aim }));
  });
}

/** One's own moves are played, and a teammate's are suggested. */
export function legalMoves({ legal, suggestions = "{}" }) {
  return [...unpack(legal, "move"), ...unpack(suggestions, "suggest")];
}

const groupOf = (move, labels) => (move.event === "move" ? "" : labels.suggest);
const pointAt = (cell) => ({ text: cell, verb: "point", rest: [], cell, event: "point" });
const pawnPicture = (role) => ({ art: `pawn-${role}` });

/** A move that several adventurers could make just now says whose it is. */
export function moveOption(move, legal, labels) {
  const { role, verb, rest } = move;
  const isShared = legal.some((other) => other.verb === verb && other.role !== role);
  const whom = verb === "give" || verb === "guide" ? rest[0] : null;
  const named = labels.moves[`${verb} ${whom ?? (verb === "capture" ? rest[0] : role)}`];
  const text = isShared ? named : (labels.moves[verb] ?? named);
  const pawn = isShared && verb === "swim" ? role : whom;
  const picture = pawn ? pawnPicture(pawn) : { icon: ICONS[verb] ?? verb };
  return { text, pictures: [picture], group: groupOf(move, labels), move };
}

// A few flights are listed at once. Any more get a menu for each holder of the card.
function liftOptions(lifts, legal, labels) {
  const holders = [...new Set(lifts.map((move) => move.role))];
  if (lifts.length <= MOST_FLIGHTS_LISTED) {
    return passengerOptions(lifts, labels).map((option) => {
      const whose = labels.moves[holders.length > 1 ? `flight ${option.move.role}` : "flight"];
      return { ...option, text: `${whose}: ${option.text}`, pictures: [{ icon: ICONS.lift }] };
    });
  }
  return holders.map((holder) => {
    const theirs = lifts.filter((move) => move.role === holder);
    return { ...moveOption(theirs[0], legal, labels), lifts: theirs };
  });
}

/** The menu of the tile at `cell`, on which the roles in `pawns` stand. */
export function tileOptions(legal, { cell, pawns, actor, canPoint }, labels) {
  const here = legal.filter((move) => (move.cell ? move.cell === cell : pawns.includes(move.role)));
  const options = TILE_VERBS.flatMap((verb) => {
    const found = here.filter((move) => move.verb === verb);
    if (verb === "lift") return liftOptions(found, legal, labels);
    return found.map((move) => moveOption(move, legal, labels));
  });
  options.push(...guideOptions(legal, pawns, labels));
  options.sort((a, b) => a.group.length - b.group.length); // suggestions last
  const usual = options.find(
    ({ move }) => move && move.role === actor && move.verb === options[0].move?.verb,
  );
  if (USUAL_VERBS.includes(usual?.move.verb) && !usual.group) {
    usual.usual = true;
    options.sort((a, b) => (b === usual) - (a === usual));
  }
  return canPoint ? [...options, moveOption(pointAt(cell), [], labels)] : options;
}

// Whoever wants to guide a teammate is likely to start with that teammate's pawn.
function guideOptions(legal, pawns, labels) {
  return pawns
    .map((pawn) => legal.filter(({ verb, rest }) => verb === "guide" && rest[0] === pawn))
    .filter((aimed) => aimed.length)
    .map((aimed) => aimOption(aimed, labels));
}

// The option that asks for the tile of one of the moves in `aimed`.
function aimOption(aimed, labels) {
  const [{ verb, rest }] = aimed;
  const whom = verb === "guide" ? rest[0] : null;
  const text = labels.moves[whom ? `pick guide ${whom}` : `pick ${verb}`];
  const picture = whom ? pawnPicture(whom) : { icon: ICONS[verb] ?? verb };
  return { text, pictures: [picture], group: groupOf(aimed[0], labels), aimed };
}

/** What the `card` in the hand of `role` can do: `direct` moves, and those `aimed` at a tile. */
export function cardMoves(legal, { role, card }) {
  const moves = legal.filter((move) => move.role === role);
  const usesCard = ({ verb, rest }) =>
    verb === "escape" ? card === "helicopter" : rest.at(-1) === card;
  return {
    direct: moves.filter(usesCard),
    aimed: moves.filter((move) => move.verb === SPECIALS[card]),
  };
}

/** The menu of a card. */
export function cardOptions(legal, card, labels) {
  const { direct, aimed } = cardMoves(legal, card);
  const options = direct.map((move) => moveOption(move, legal, labels));
  if (!aimed.length) return options;
  const aim = aimOption(aimed, labels);
  return [...options, { ...aim, usual: !options.length && !aim.group }];
}

/** The menu of an adventurer: each way to move a pawn, and pointing at a `pointable` cell. */
export function adventurerOptions(legal, { role, pointable }, labels) {
  const moves = legal.filter((move) => move.role === role && AIMED_VERBS.includes(move.verb));
  const aims = [...new Set(moves.map((move) => move.aim))];
  return [...aims.map((aim) => moves.filter((move) => move.aim === aim)), pointable.map(pointAt)]
    .filter((aimed) => aimed.length)
    .map((aimed) => aimOption(aimed, labels));
}

/** Who could take one helicopter flight, the largest party first. */
export function passengerOptions(lifts, labels) {
  const options = lifts.map((move) => {
    const pawns = move.rest[0].split("+");
    const text = pawns.map((pawn) => labels.names[pawn]).join(" + ");
    return { text, pictures: pawns.map(pawnPicture), group: groupOf(move, labels), move };
  });
  return options.sort((a, b) => b.pictures.length - a.pictures.length);
}
