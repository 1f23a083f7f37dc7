"""What players call the pieces, in English. The site translates these."""

from enum import StrEnum

from games.engine.pieces import Card, Difficulty, Role, Tile


def gettext_noop(text: str) -> str:
    """Mark a sentence for the translation catalogues."""
    return text


def noun(text: str) -> str:
    """Mark a name for the catalogues, which may give it inflected forms."""
    return text


NAMES: dict[StrEnum, str] = {
    Role.DIVER: noun("Diver"),
    Role.ENGINEER: noun("Engineer"),
    Role.EXPLORER: noun("Explorer"),
    Role.MESSENGER: noun("Messenger"),
    Role.NAVIGATOR: noun("Navigator"),
    Role.PILOT: noun("Pilot"),
    Card.EARTH: noun("Earth Stone"),
    Card.FIRE: noun("Crystal of Fire"),
    Card.OCEAN: noun("Ocean's Chalice"),
    Card.WIND: noun("Statue of the Wind"),
    Card.HELICOPTER: noun("Helicopter Lift"),
    Card.SANDBAGS: noun("Sandbags"),
    Card.WATERS_RISE: noun("Waters Rise"),
    Difficulty.NOVICE: noun("Novice"),
    Difficulty.NORMAL: noun("Normal"),
    Difficulty.ELITE: noun("Elite"),
    Difficulty.LEGENDARY: noun("Legendary"),
    Tile.BREAKERS_BRIDGE: noun("Breakers Bridge"),
    Tile.BRONZE_GATE: noun("Bronze Gate"),
    Tile.CAVE_OF_EMBERS: noun("Cave of Embers"),
    Tile.CAVE_OF_SHADOWS: noun("Cave of Shadows"),
    Tile.CLIFFS_OF_ABANDON: noun("Cliffs of Abandon"),
    Tile.COPPER_GATE: noun("Copper Gate"),
    Tile.CORAL_PALACE: noun("Coral Palace"),
    Tile.CRIMSON_FOREST: noun("Crimson Forest"),
    Tile.DUNES_OF_DECEPTION: noun("Dunes of Deception"),
    Tile.FOOLS_LANDING: noun("Fools' Landing"),
    Tile.GOLD_GATE: noun("Gold Gate"),
    Tile.HOWLING_GARDEN: noun("Howling Garden"),
    Tile.IRON_GATE: noun("Iron Gate"),
    Tile.LOST_LAGOON: noun("Lost Lagoon"),
    Tile.MISTY_MARSH: noun("Misty Marsh"),
    Tile.OBSERVATORY: noun("Observatory"),
    Tile.PHANTOM_ROCK: noun("Phantom Rock"),
    Tile.SILVER_GATE: noun("Silver Gate"),
    Tile.TEMPLE_OF_THE_MOON: noun("Temple of the Moon"),
    Tile.TEMPLE_OF_THE_SUN: noun("Temple of the Sun"),
    Tile.TIDAL_PALACE: noun("Tidal Palace"),
    Tile.TWILIGHT_HOLLOW: noun("Twilight Hollow"),
    Tile.WATCHTOWER: noun("Watchtower"),
    Tile.WHISPERING_GARDEN: noun("Whispering Garden"),
}

LAYOUT_NAMES = {
    "classic": noun("Classic island"),
    "island-of-shadows": noun("Island of Shadows"),
    "island-of-death": noun("Island of Death"),
    "bone-island": noun("Bone Island"),
    "skull-island": noun("Skull Island"),
    "atoll-of-decisions": noun("Atoll of Decisions"),
    "volcano-island": noun("Volcano Island"),
    "bay-of-gulls": noun("Bay of Gulls"),
    "coral-reef": noun("Coral Reef"),
    "bridge-of-horrors": noun("Bridge of Horrors"),
    "arch-of-fate": noun("Arch of Fate"),
    "treasure-island": noun("Treasure Island"),
}
CUSTOM_LAYOUT_NAME = noun("Custom island")
