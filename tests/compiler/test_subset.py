import pytest

from crownhead.compiler.machine import Compiled, Interpreter
from crownhead.compiler.source import CompileError


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return x / 2", "operator Div"),
        ("return 1.5", "outside the subset"),
        ("return [x][0]", "outside the subset"),
        ("return round(x)", "outside the subset"),
        ("return x << 64", "0 to 63"),
        ("return x + (1 << 64)", "64 bits"),
        ("return x or 3", "take comparisons"),
        ("return missing", "not defined"),
        ("return x, x", "expected int"),
        ("return main(x, x)", "takes 1 arguments"),
        ("del x", "outside the subset"),
        ("for y in x: pass", "a loop goes over"),
    ],
)
def test_code_outside_the_subset_is_refused_with_its_place(load_source, line, reason):
    module = load_source(f"def main(x: int) -> int:\n    x += 1\n    {line}\n")
    with pytest.raises(CompileError, match=reason) as refusal:
        Compiled(module.main)
    assert (refusal.value.filename, refusal.value.lineno) == (module.__file__, 4)


def test_an_await_inside_a_sum_is_refused(load_source):
    module = load_source("""
        async def main(x: int) -> int:
            return x + await main(x - 1)
    """)
    with pytest.raises(CompileError, match="stands alone"):
        Compiled(module.main)


def test_a_variable_first_set_after_a_pause_outlives_the_next(load_source):
    module = load_source("""
        async def main() -> int:
            for turn in range(3):
                await pause()
                if turn == 0:
                    kept = 7
            return kept
    """)
    assert Compiled(module.main).finish(module.main) == 7


def test_a_paused_call_can_be_abandoned(load_source):
    module = load_source("""
        async def main(x: int) -> int:
            await pause()
            return x
    """)
    machine = Compiled(module.main)
    next(machine.run(module.main, 1))
    assert machine.finish(module.main, 2) == 2


def test_arrays_and_tuples_may_lie_past_two_gigabytes(load_source):
    # The six-piece tables are built in such a memory.
    module = load_source("""
        NEAR, FAR, PRIMES = UInt8s(1 << 31), Int64s(3), (2, 3, 5)

        def main(index: int) -> int:
            NEAR[index] = 7
            FAR[index] = NEAR[index] * PRIMES[index]
            return FAR[index]
    """)
    machine = Compiled(module.main)
    assert machine.call(module.main, 2) == 35
    assert machine.read(module.FAR, 0, 3) == [0, 0, 35]


@pytest.mark.parametrize("compiled", [True, False])
def test_vectors_work_lane_by_lane(load_source, compiled):
    module = load_source("""
        LANES = Vectors(3)

        def main(row: int) -> int:
            LANES[2] += LANES[row] - LANES[row + 1]
            return total(dot(clip(LANES[2], 5) * LANES[1], LANES[0]) + dot(LANES[1], LANES[1]))
    """)
    first, second = [9, -3, 4, 0, 7, -8, 2, 300], [1, 2, -3, 4, 5, 6, -7, 8]
    machine = Compiled(module.main) if compiled else Interpreter()
    machine.write(module.LANES, first + second)
    expected = sum(
        min(max(a - b, 0), 5) * b * a + b * b for a, b in zip(first, second, strict=True)
    )
    assert machine.call(module.main, 0) == expected


@pytest.mark.parametrize(("row", "error"), [(-1, IndexError), (2, IndexError), (1, OverflowError)])
def test_uncompiled_vectors_check_their_index_and_range(load_source, row, error):
    module = load_source("""
        LANES = Vectors(2)

        def main(row: int) -> int:
            return total(dot(LANES[row] * LANES[row], LANES[0]))
    """)
    Interpreter().write(module.LANES, [200] * 16)
    with pytest.raises(error):
        module.main(row)


def test_the_host_cannot_write_past_an_array(load_source):
    module = load_source("""
        CELLS = Int32s(2)

        def main() -> int:
            return CELLS[0]
    """)
    with pytest.raises(IndexError):
        Compiled(module.main).write(module.CELLS, [1, 2], start=1)
