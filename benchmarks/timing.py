"""Times rivals side by side, and prints the ratios."""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, geometric_mean
from time import perf_counter
from typing import Any, NamedTuple

SECONDS_BETWEEN_CHECKS = 0.01
SECONDS_PER_PEER = 2.0
"""After this long, a slow peer is spared the remaining jobs."""


@dataclass
class Row:
    case: str
    seconds: float
    """pathkit's mean time for a job."""
    ratios: dict[str, float]
    """Each peer's time over pathkit's."""
    notes: dict[str, str] = field(default_factory=dict)


class Outcome(NamedTuple):
    title: str
    peer: str
    ratio: float
    target: float


outcomes: list[Outcome] = []
"""Each target that has been reported so far."""


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    before = perf_counter()
    result = call(*arguments)
    return perf_counter() - before, result


def side_by_side(
    case: str,
    ours: Callable[..., Any],
    peer: str,
    theirs: Callable[..., Any],
    jobs: Iterable[tuple[Any, ...]],
    check: Callable[[Any, Any], None],
) -> Row:
    """Gives each job to both sides, which take turns to go first, and checks their results.

    Checks wait for a few jobs, or each side would mostly be timed refilling the caches.
    """
    unchecked: list[dict[int, Any]] = []
    times: tuple[list[float], list[float]] = [], []
    gc.collect()
    gc.freeze()  # Or whichever side sets off a full collection pays for the harness's objects.
    for number, job in enumerate(jobs):
        results = {}
        for side in (0, 1) if number % 2 else (1, 0):
            seconds, results[side] = timed((ours, theirs)[side], *job)
            times[side].append(seconds)
        unchecked.append(results)
        if sum(times[1]) > SECONDS_PER_PEER:
            break
        if sum(times[1][-len(unchecked) :]) > SECONDS_BETWEEN_CHECKS:
            _check_all(unchecked, check)
    gc.unfreeze()
    _check_all(unchecked, check)
    return Row(case, fmean(times[0]), {peer: sum(times[1]) / sum(times[0])})


def _check_all(unchecked: list[dict[int, Any]], check: Callable[[Any, Any], None]) -> None:
    while unchecked:
        results = unchecked.pop()
        check(results[0], results[1])


def merged(rows: Sequence[Row]) -> Row:
    """One case against several peers. They run apart, as each would flush the others' caches."""
    ratios = {peer: ratio for row in rows for peer, ratio in row.ratios.items()}
    return Row(rows[0].case, rows[0].seconds, ratios, rows[0].notes)


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{_figure(seconds * scale)} {unit}"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_table(title: str, heads: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
    rows = (f"| {' | '.join(line)} |" for line in (heads, ["---"] * len(heads), *lines))
    print(f"\n### {title}\n", *rows, "", sep="\n")


def report(title: str, rows: Sequence[Row], targets: Mapping[str, float]) -> bool:
    """Prints a Markdown table. Returns whether each peer's mean ratio meets its target."""
    peers = list(rows[0].ratios)
    means = {peer: geometric_mean(row.ratios[peer] for row in rows) for peer in peers}
    lines = []
    for row in rows:
        ratios = [f"{_figure(row.ratios[peer])}x" for peer in peers]
        lines.append([row.case, duration(row.seconds), *ratios, *row.notes.values()])
    if len(rows) > 1 and peers:
        lines.append(["Geometric mean", "", *(f"{_figure(means[peer])}x" for peer in peers)])
    print_table(title, ["", "pathkit", *peers, *rows[0].notes], lines)
    for peer, target in targets.items():
        outcomes.append(Outcome(title, peer, means[peer], target))
        print(f"Target: {target:g}x {peer}. {'Met' if means[peer] >= target else 'MISSED'}.")
    return all(means[peer] >= target for peer, target in targets.items())
