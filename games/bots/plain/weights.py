"""What the evaluation cares about, and how much. `games.bots.training.tune_mate` finds these."""

from typing import NamedTuple


class Weights(NamedTuple):
    # What losing a tile would cost.
    tile: float = 0.75
    tile_per_neighbour: float = 0.086
    beside_landing: float = 0.21
    site: float = 1.8
    vital: float = 15.0
    # A flooded tile costs that, times these.
    wet: float = 0.22
    wet_soon: float = 0.53
    wet_now: float = 0.083
    # Ways to lose.
    vital_now: float = 50.0
    drowning: float = 18.0
    # Cards.
    first_card: float = 3.0
    second_card: float = 0.84
    third_card: float = 8.8
    fourth_card: float = 17.0
    capture: float = 68.0
    friends_card: float = 0.18
    friends_distance: float = 0.48
    scarce: float = 1.2
    crowded_hand: float = 0.93
    helicopter_held: float = 1.9
    helicopter_to_leave: float = 1.4
    sandbags_held: float = 2.1
    # For each action of distance.
    to_site: float = 0.86
    to_landing: float = 1.7
    to_wet: float = 0.078
    to_vital: float = 0.45
    elbow_room: float = 0.033


TUNED = Weights()
