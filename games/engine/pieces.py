"""The contents of the box: roles, cards, tiles and the water meter."""

from enum import StrEnum


class Role(StrEnum):
    DIVER = "diver"
    ENGINEER = "engineer"
    EXPLORER = "explorer"
    MESSENGER = "messenger"
    NAVIGATOR = "navigator"
    PILOT = "pilot"


class Card(StrEnum):
    """A card of the treasure deck. The first four also name the treasures themselves."""

    EARTH = "earth"
    FIRE = "fire"
    OCEAN = "ocean"
    WIND = "wind"
    HELICOPTER = "helicopter"
    SANDBAGS = "sandbags"
    WATERS_RISE = "waters-rise"


class Tile(StrEnum):
    """A tile of the island, and its card in the flood deck."""

    BREAKERS_BRIDGE = "breakers-bridge"
    BRONZE_GATE = "bronze-gate"
    CAVE_OF_EMBERS = "cave-of-embers"
    CAVE_OF_SHADOWS = "cave-of-shadows"
    CLIFFS_OF_ABANDON = "cliffs-of-abandon"
    COPPER_GATE = "copper-gate"
    CORAL_PALACE = "coral-palace"
    CRIMSON_FOREST = "crimson-forest"
    DUNES_OF_DECEPTION = "dunes-of-deception"
    FOOLS_LANDING = "fools-landing"
    GOLD_GATE = "gold-gate"
    HOWLING_GARDEN = "howling-garden"
    IRON_GATE = "iron-gate"
    LOST_LAGOON = "lost-lagoon"
    MISTY_MARSH = "misty-marsh"
    OBSERVATORY = "observatory"
    PHANTOM_ROCK = "phantom-rock"
    SILVER_GATE = "silver-gate"
    TEMPLE_OF_THE_MOON = "temple-of-the-moon"
    TEMPLE_OF_THE_SUN = "temple-of-the-sun"
    TIDAL_PALACE = "tidal-palace"
    TWILIGHT_HOLLOW = "twilight-hollow"
    WATCHTOWER = "watchtower"
    WHISPERING_GARDEN = "whispering-garden"


class TileState(StrEnum):
    DRY = "dry"
    FLOODED = "flooded"
    SUNK = "sunk"


class Difficulty(StrEnum):
    NOVICE = "novice"
    NORMAL = "normal"
    ELITE = "elite"
    LEGENDARY = "legendary"


class Phase(StrEnum):
    ACTIONS = "actions"
    TREASURE = "treasure"
    FLOOD = "flood"
    DISCARD = "discard"
    SWIM = "swim"
    OVER = "over"


class Outcome(StrEnum):
    ESCAPED = "escaped"
    SKULL = "skull"
    LANDING_SANK = "landing-sank"
    TREASURE_LOST = "treasure-lost"
    DROWNED = "drowned"


RULES_VERSION = 1

ACTIONS_A_TURN = 3
TREASURE_DRAWS = 2
HAND_LIMIT = 5
CARDS_TO_CAPTURE = 4
CARDS_DEALT = 2
FLOODED_AT_START = 6
PARTY_SIZES = (2, 3, 4)

START_TILES = {
    Role.DIVER: Tile.IRON_GATE,
    Role.ENGINEER: Tile.BRONZE_GATE,
    Role.EXPLORER: Tile.COPPER_GATE,
    Role.MESSENGER: Tile.SILVER_GATE,
    Role.NAVIGATOR: Tile.GOLD_GATE,
    Role.PILOT: Tile.FOOLS_LANDING,
}

TREASURE_TILES = {
    Card.EARTH: (Tile.TEMPLE_OF_THE_MOON, Tile.TEMPLE_OF_THE_SUN),
    Card.FIRE: (Tile.CAVE_OF_EMBERS, Tile.CAVE_OF_SHADOWS),
    Card.OCEAN: (Tile.CORAL_PALACE, Tile.TIDAL_PALACE),
    Card.WIND: (Tile.HOWLING_GARDEN, Tile.WHISPERING_GARDEN),
}
TREASURES = tuple(TREASURE_TILES)
TREASURE_ON = {tile: treasure for treasure, tiles in TREASURE_TILES.items() for tile in tiles}

TREASURE_DECK = (
    *TREASURES * 5,
    *[Card.HELICOPTER] * 3,
    *[Card.SANDBAGS] * 2,
    *[Card.WATERS_RISE] * 3,
)

START_WATER = {
    Difficulty.NOVICE: 1,
    Difficulty.NORMAL: 2,
    Difficulty.ELITE: 3,
    Difficulty.LEGENDARY: 4,
}
FLOOD_CARDS = {1: 2, 2: 2, 3: 3, 4: 3, 5: 3, 6: 4, 7: 4, 8: 5, 9: 5}
SKULL_LEVEL = 10
