"""Sets of cells as bit masks, and piles of cards as one integer with four bits for each kind."""

from typing import Any

from numba import types

from games.bots.kernel.compiling import compiled, native


@native
def count(_: Any, mask: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build


@native
def lowest(_: Any, mask: Any) -> Any:
    """The first member of a mask, or 64 if it is empty."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


@compiled
def nth(mask: int, index: int) -> int:
    for _ in range(index):
        mask &= mask - 1
    return lowest(mask)


@compiled
def one(kind: int) -> int:
    """A pile of one card."""
    return 1 << 4 * kind


@compiled
def held(pile: int, kind: int) -> int:
    return pile >> 4 * kind & 15


@compiled
def size(pile: int) -> int:
    pairs = (pile & 0x0F0F0F0F) + (pile >> 4 & 0x0F0F0F0F)
    return pairs * 0x01010101 >> 24 & 255


@compiled
def kinds(pile: int) -> int:
    """The mask of the kinds that a pile holds."""
    mask = (pile | pile >> 1 | pile >> 2) & 0x1111111
    mask = (mask | mask >> 3) & 0x3030303
    mask = (mask | mask >> 6) & 0xF000F
    return (mask | mask >> 12) & 127


@compiled
def mix(seed: int, value: int) -> int:
    """A 62-bit hash. Everything random comes from this, so there is no generator to share."""
    mixed = (seed + value + 1) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ (mixed >> 32 & 0xFFFFFFFF)) * 0x1CE4E5B9BF58476D
    return (mixed ^ (mixed >> 29 & 0x7FFFFFFFF)) & 0x3FFFFFFFFFFFFFFF
