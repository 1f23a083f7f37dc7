"""Sampled cards, and games of random moves."""

from games.bots.kernel.bits import count, held, lowest, mix, nth, size
from games.bots.kernel.compiling import compiled
from games.bots.kernel.effects import draw_flood_card, draw_treasure_card, perform
from games.bots.kernel.moves import OPTION_SHIFT, VERB_BITS, list_moves
from games.bots.kernel.records import DRAW, RUNNING, Game, Island, Moves


@compiled
def below(random: int, limit: int) -> int:
    return (random & 0xFFFFFFFF) * limit >> 32


@compiled
def sample_card(pile: int, random: int) -> int:
    index, kind = below(random, size(pile)), 0
    while index >= held(pile, kind):
        index -= held(pile, kind)
        kind += 1
    return kind


@compiled
def sample_cell(cells: int, random: int) -> int:
    """The cell with the lowest key, so that two sets that are alike mostly give the same one."""
    first = 1 << 62
    while cells:
        cell = lowest(cells)
        first = min(first, mix(random, cell) & ~31 | cell)
        cells &= cells - 1
    return first & 31


@compiled
def draw(game: Game, island: Island, luck: int) -> None:
    """Draw a card at random. Games that share `luck` meet the same cards wherever they can."""
    random = mix(luck, game.turns << 8 | game.cards_due << 4 | game.floods_due)
    if game.cards_due:
        draw_treasure_card(game, sample_card(game.deck, random))
    else:
        draw_flood_card(game, island, sample_cell(game.layers[game.layer_count - 1], random))


@compiled
def play_at_random(game: Game, island: Island, moves: Moves, luck: int) -> int:
    """Play to the end, each move picked evenly from all the legal ones. Returns how many."""
    played = 0
    while game.outcome == RUNNING:
        list_moves(game, island, moves)
        total = 0
        for family in range(moves.families):
            total += count(moves.options[family])
        played += 1
        index, family = below(mix(luck, -played), total), 0
        while index >= count(moves.options[family]):
            index -= count(moves.options[family])
            family += 1
        stem = moves.stems[family]
        if stem & VERB_BITS == DRAW:
            draw(game, island, luck)
        else:
            perform(game, island, stem | nth(moves.options[family], index) << OPTION_SHIFT)
    return played
