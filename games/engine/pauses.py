"""When "End turn" stops drawing and asks. It judges by the position alone, so it leaks nothing."""

from games.engine.legal import can_escape
from games.engine.odds import Outlook
from games.engine.pieces import FLOOD_CARDS, Card, Phase
from games.engine.position import Position


def special_could_matter(position: Position) -> bool:
    """Whether a special card in hand could win now, or change what the coming flood does."""
    held = {card for hand in position.hands.values() for card in hand}
    if Card.HELICOPTER in held and can_escape(position):
        return True
    if position.phase is not Phase.FLOOD or position.draws_left != FLOOD_CARDS[position.water]:
        return False
    helped = set(position.flooded if Card.SANDBAGS in held else ())
    helped.update(position.pawns.values() if Card.HELICOPTER in held else ())
    outlook = Outlook(position)
    return any(outlook.sinks(cell) for cell in helped)


def keeps_drawing(position: Position) -> bool:
    drawing = position.phase in (Phase.TREASURE, Phase.FLOOD)
    return drawing and not special_could_matter(position)
