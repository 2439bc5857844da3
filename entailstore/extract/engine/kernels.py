"""The network's arithmetic and the arc-eager parser, compiled.

The matrix products do not go through BLAS, whose rounding depends on where a row stands in its matrix. Here every row
is summed in the same order, so a sentence gets the same parse in any batch. All compiled code is in this one file,
because Numba's cache notices changes to a function's own file only.
"""

import os
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

_FEATURES = (os.environ.get("NUMBA_CPU_FEATURES") or get_host_cpu_features()).split(",")
LANES = 16 if "+avx512f" in _FEATURES else 8 if "+avx" in _FEATURES else 4
ROWS = 8 if "+avx512f" in _FEATURES or "+neon" in _FEATURES else 4
"""A tile of ROWS by 3 vectors of LANES floats fills the processor's registers."""
PANEL, WIDE_PANEL = 3 * LANES, 7 * LANES

WIDTH, PIECES, DEPTH = 96, 3, 4
HIDDEN, FEATURES = 64, 8
SHIFT, REDUCE, LEFT, RIGHT = range(4)

_compiled: Any = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


class Weights(NamedTuple):
    """Each matrix is packed by `pack`. A maxout layer's columns hold one piece after the other."""

    heads: Floats
    """The parser's HIDDEN inputs, then a score for each tag."""
    tags: int
    lower: Floats
    absent: Floats
    """What each of the parser's FEATURES adds where it has no token."""
    upper: Floats
    moves: Ints
    """For each of the parser's classes, its move; -1 for one that is never taken."""


def pack(matrix: Floats, bias: Floats, panel: int = PANEL) -> Floats:
    """A matrix [outputs, inputs] as [panels, 1 + inputs, panel], bias first, in the order that a tile reads it."""
    whole = np.pad(np.column_stack([bias, matrix]), ((0, -len(matrix) % panel), (0, 0)))
    return aligned(whole.reshape(-1, panel, whole.shape[1]).transpose(0, 2, 1))


def aligned(array: Floats) -> Floats:
    """A copy that starts on a cache line, so that no vector straddles two."""
    room = np.empty(array.size + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    copy = room[start : start + array.size].reshape(array.shape)
    copy[...] = array
    return copy


def _tile(rows: int, vectors: int) -> Any:
    """`tile(x, starts, panel, out, at, stride)`: multiply the rows of flat `x` that begin at `starts` by one panel.

    Row r of the product goes to `out.flat[at + r * stride:]`. Plain loops won't do: the sums must stay in registers.
    """
    vector = ir.VectorType(ir.FloatType(), LANES)
    everywhere = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, starts, panel, out = (
            context.make_array(signature.args[i])(context, builder, arguments[i]) for i in range(4)
        )
        at, stride = arguments[4:]
        number = at.type
        fused = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{LANES}f32"
        )

        def address(array: Any, offset: Any, v: int) -> Any:
            return builder.bitcast(
                builder.gep(array.data, [builder.add(offset, number(v * LANES))]), vector.as_pointer()
            )

        inputs = [builder.gep(x.data, [builder.load(builder.gep(starts.data, [number(r)]))]) for r in range(rows)]
        biases = [builder.load(address(panel, number(0), v), align=4) for v in range(vectors)]
        sums = [[cgutils.alloca_once_value(builder, bias) for bias in biases] for _ in range(rows)]
        with cgutils.for_range(builder, builder.sub(builder.extract_value(panel.shape, 0), number(1))) as loop:
            offset = builder.mul(builder.add(loop.index, number(1)), number(vectors * LANES))
            weights = [builder.load(address(panel, offset, v), align=4) for v in range(vectors)]
            for row, row_sums in zip(inputs, sums, strict=True):
                value = builder.insert_element(vector(None), builder.load(builder.gep(row, [loop.index])), number(0))
                value = builder.shuffle_vector(value, value, everywhere)
                for weight, total in zip(weights, row_sums, strict=True):
                    builder.store(builder.call(fused, [value, weight, builder.load(total)]), total)
        for r, row_sums in enumerate(sums):
            offset = builder.add(at, builder.mul(stride, number(r)))
            for v, total in enumerate(row_sums):
                builder.store(builder.load(total), address(out, offset, v), align=4)

    @intrinsic
    def tile(_: Any, x: Any, starts: Any, panel: Any, out: Any, at: Any, stride: Any) -> Any:
        return types.void(x, starts, panel, out, types.intp, types.intp), generate

    return tile


_rows_tile = _tile(ROWS, PANEL // LANES)
_row_tile = _tile(1, WIDE_PANEL // LANES)


@_compiled
def maxout(x: Floats, starts: Ints, matrix: Floats, norm: Floats, out: Floats, rows: Ints, residual: bool) -> None:
    """A normalised maxout layer from the inputs at `x.flat[starts[i]:]` to `out[rows[i]]`, plus `x[rows[i]]`."""
    pieces = np.empty((ROWS, PIECES * WIDTH), np.float32)
    best = np.empty(WIDTH, np.float32)
    tile_starts = np.empty(ROWS, np.int32)
    for first in range(0, len(rows), ROWS):
        for r in range(ROWS):
            tile_starts[r] = starts[min(first + r, len(rows) - 1)]
        for p in range(len(matrix)):
            _rows_tile(x, tile_starts, matrix[p], pieces, p * PANEL, PIECES * WIDTH)
        for r in range(min(ROWS, len(rows) - first)):
            mean = variance = np.float32(0)
            for j in range(WIDTH):
                best[j] = max(pieces[r, j], pieces[r, WIDTH + j], pieces[r, 2 * WIDTH + j])
                mean += best[j]
            mean /= np.float32(WIDTH)
            for j in range(WIDTH):
                variance += (best[j] - mean) * (best[j] - mean)
            scale = np.float32(1) / np.sqrt(variance / np.float32(WIDTH) + np.float32(1e-8))
            row = rows[first + r]
            for j in range(WIDTH):
                out[row, j] = (best[j] - mean) * scale * norm[0, j] + norm[1, j]
            if residual:
                for j in range(WIDTH):
                    out[row, j] += x[row, j]


@_compiled
def _linear(x: Floats, first: int, count: int, matrix: Floats, out: Floats) -> None:
    """`out[:count] = x[first:first + count] @ matrix`; `out` has ROWS to spare."""
    starts = np.empty(ROWS, np.int32)
    for row in range(0, count, ROWS):
        for r in range(ROWS):
            starts[r] = (first + min(row + r, count - 1)) * x.shape[1]
        for p in range(len(matrix)):
            _rows_tile(x, starts, matrix[p], out, row * out.shape[1] + p * PANEL, out.shape[1])


@_compiled
def tag_and_parse(
    encoded: Floats, firsts: Ints, lengths: Ints, weights: Weights, inputs: Floats, features: Floats, out: Ints
) -> None:
    """Fill `out[:, token]` with its tag, head and the class that attached it. `inputs` and `features` are scratch."""
    done = 0
    for s in range(len(lengths)):
        length = lengths[s]
        _linear(encoded, firsts[s], length, weights.heads, inputs)
        _linear(inputs, 0, length, weights.lower, features)
        for i in range(length):
            best = HIDDEN
            for tag in range(HIDDEN, HIDDEN + weights.tags):
                best = tag if inputs[i, tag] > inputs[i, best] else best
            out[0, done + i] = best - HIDDEN
        _parse(features, weights, out[1, done : done + length], out[2, done : done + length])
        done += length


@_compiled
def _parse(features: Floats, weights: Weights, heads: Ints, labels: Ints) -> None:
    """spaCy's non-monotonic arc-eager system (Honnibal & Johnson 2015), within one sentence. The root gets label -1."""
    length = len(heads)
    # Every array has -1 for "no token", and room before the stack and after the buffer to read that from.
    state = np.full((6, length + 3), -1, np.int32)
    stack, buffer, left, right, earlier_right, unshifted = state[0], state[1], state[2], state[3], state[4], state[5]
    for i in range(length):
        buffer[i], heads[i], labels[i] = i, i, -1
    room = np.empty(3 * HIDDEN + len(weights.upper) * WIDE_PANEL, np.float32)
    sums, hidden, scores = room[: 2 * HIDDEN], room[2 * HIDDEN : 3 * HIDDEN], room[3 * HIDDEN :]
    origin = np.zeros(1, np.int32)
    absent, upper, moves = weights.absent, weights.upper, weights.moves
    top, front = 2, 0
    while top > 2 or front < length:
        s0, b0 = stack[top], buffer[front]
        move, choice = (SHIFT if s0 < 0 else REDUCE), -1
        if s0 >= 0 and b0 >= 0:
            context = (b0, buffer[front + 1], s0, stack[top - 1], stack[top - 2], left[b0], left[s0], right[s0])
            for j in range(2 * HIDDEN):
                sums[j] = 0
            for f in range(FEATURES):
                source = absent[f] if context[f] < 0 else features[context[f], f * 2 * HIDDEN :]
                for j in range(2 * HIDDEN):
                    sums[j] += source[j]
            for j in range(HIDDEN):
                hidden[j] = max(sums[j], sums[HIDDEN + j])
            for p in range(len(upper)):
                _row_tile(hidden, origin, upper[p], scores, p * WIDE_PANEL, 0)
            valid = 1 << LEFT | 1 << RIGHT | (top > 3) << REDUCE | (front + 1 < length and unshifted[b0] < 0) << SHIFT
            highest = np.float32(-1e30)
            for c in range(len(moves)):
                if scores[c] > highest and moves[c] >= 0 and valid >> moves[c] & 1:
                    choice, highest = c, scores[c]
            move = moves[choice]

        if move == LEFT:
            if labels[s0] >= 0:
                right[heads[s0]] = earlier_right[s0]
            heads[s0], labels[s0], left[b0], unshifted[b0] = b0, choice, s0, -1
            top -= 1
        elif move == REDUCE:
            if labels[s0] < 0 and top > 3:
                front -= 1
                buffer[front], unshifted[s0] = s0, 1
            top -= 1
        else:
            if move == RIGHT:
                heads[b0], labels[b0], earlier_right[b0] = s0, choice, right[s0]
                right[s0] = b0
            top, front = top + 1, front + 1
            stack[top] = b0
