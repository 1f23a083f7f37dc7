"""Vector code for the network that numba wouldn't find by itself.

The arrays are fields of records, so their sizes are known when compiling. Every lane does plain
IEEE arithmetic in a fixed order, so the result doesn't depend on the processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from games.bots.kernel.compiling import native

BLOCK = 32  # inputs compared at once
_FLOAT, _INDEX = ir.FloatType(), ir.IntType(64)


def _vector_at(builder: Any, data: Any, offset: Any, width: int) -> Any:
    return builder.bitcast(builder.gep(data, [offset]), ir.VectorType(_FLOAT, width).as_pointer())


@native
def put(_: Any, array: Any, at: Any, values: Any) -> Any:
    """Write a tuple of numbers and flags at `at`, and return the index after them."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        index = arguments[1]
        for kind, value in zip(values, cgutils.unpack_tuple(builder, arguments[2]), strict=True):
            number = context.cast(builder, value, kind, types.float32)
            builder.store(number, builder.gep(data, [index]))
            index = builder.add(index, _INDEX(1))
        return index

    return types.int64(array, types.int64, values), build


@native
def add_changes(_: Any, totals: Any, weights: Any, new: Any, old: Any) -> Any:
    """`totals += (new - old) @ weights`, reading only the rows of the inputs that differ."""
    inputs, width = weights.shape
    assert inputs % BLOCK == 0

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        totals_data, weights_data, new_data, old_data = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        lanes, bits = ir.VectorType(_FLOAT, width), ir.IntType(BLOCK)
        target = _vector_at(builder, totals_data, _INDEX(0), width)
        total = cgutils.alloca_once_value(builder, builder.load(target, align=4))
        changed = cgutils.alloca_once(builder, bits)
        with cgutils.for_range(builder, _INDEX(inputs // BLOCK)) as block:
            first = builder.mul(block.index, _INDEX(BLOCK))
            now, before = (
                builder.load(_vector_at(builder, data, first, BLOCK), align=4)
                for data in (new_data, old_data)
            )
            mask = builder.bitcast(builder.fcmp_ordered("!=", now, before), bits)
            builder.store(mask, changed)
            with cgutils.for_range(builder, builder.ctpop(mask)):
                left = builder.load(changed)
                builder.store(builder.and_(left, builder.sub(left, bits(1))), changed)
                row = builder.add(first, builder.zext(builder.cttz(left, cgutils.true_bit), _INDEX))
                change = builder.fsub(
                    *(builder.load(builder.gep(data, [row])) for data in (new_data, old_data))
                )
                scale = builder.insert_element(lanes(None), change, _INDEX(0))
                scale = builder.shuffle_vector(scale, scale, ir.VectorType(bits, width)(None))
                source = _vector_at(builder, weights_data, builder.mul(row, _INDEX(width)), width)
                step = builder.fmul(scale, builder.load(source, align=4))
                builder.store(builder.fadd(builder.load(total), step), total)
        builder.store(builder.load(total), target, align=4)

    return types.void(totals, weights, new, old), build
