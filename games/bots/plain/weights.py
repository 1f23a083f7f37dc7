"""What the evaluation cares about, and how much. `games.bots.training.tune_mate` finds these."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What losing a tile would cost.
    tile: float = 1.0
    tile_per_neighbour: float = 0.12
    beside_landing: float = 0.4
    site: float = 2.0
    vital: float = 12.0
    # A flooded tile costs that, times these.
    wet: float = 0.3
    wet_soon: float = 0.4
    wet_now: float = 0.3
    # Ways to lose.
    vital_now: float = 40.0
    drowning: float = 40.0
    # Cards.
    first_card: float = 1.5
    second_card: float = 3.0
    third_card: float = 5.0
    fourth_card: float = 8.0
    capture: float = 12.0
    friends_card: float = 0.55
    friends_distance: float = 0.3
    scarce: float = 1.0
    crowded_hand: float = 2.0
    helicopter_held: float = 3.0
    helicopter_to_leave: float = 2.0
    sandbags_held: float = 3.5
    # For each action of distance.
    to_site: float = 1.0
    to_landing: float = 3.0
    to_wet: float = 0.08
    to_vital: float = 0.5
    elbow_room: float = 0.1


TUNED = Weights()
