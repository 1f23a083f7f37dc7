"""Hands and piles are sorted tuples."""

from typing import TypeVar

Item = TypeVar("Item", bound=str)


def added(pile: tuple[Item, ...], *cards: Item) -> tuple[Item, ...]:
    return tuple(sorted((*pile, *cards)))


def removed(pile: tuple[Item, ...], card: Item, count: int = 1) -> tuple[Item, ...]:
    start = pile.index(card)
    return pile[:start] + pile[start + count :]
