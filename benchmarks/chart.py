"""Draws the ratios of one run against their targets."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.timing import Outcome

MET, MISSED, BEATEN = "#2f855a", "#d69e2e", "#c53030"
TICKS = (0.5, 1, 2, 5, 10, 30, 100, 300)


def save(file: Path, outcomes: Sequence[Outcome]) -> None:
    figure = Figure(figsize=(9, 0.3 * len(outcomes) + 1), layout="constrained")
    axes = figure.subplots()
    for row, each in enumerate(outcomes):
        color = MET if each.ratio >= each.target else MISSED if each.ratio >= 1 else BEATEN
        axes.barh(row, each.ratio - 1, left=1, color=color)
        axes.plot(each.target, row, "|", color="black", markersize=13, markeredgewidth=2)
        place = max(each.ratio, each.target, 1) * 1.08
        axes.text(place, row, f"{each.ratio:.3g}x", verticalalignment="center", fontsize=9)
    axes.set_yticks(
        range(len(outcomes)), [f"{each.title} ({each.peer})" for each in outcomes], fontsize=9
    )
    axes.set_xscale("log")
    axes.set_xticks(TICKS, [f"{tick:g}x" for tick in TICKS])
    axes.set(xlim=(TICKS[0], TICKS[-1] * 4), ylim=(len(outcomes) - 0.5, -0.5))
    axes.set_xlabel("The peer's time over pathkit's; a black tick is the target")
    axes.axvline(1, color="gray", linewidth=1)
    figure.savefig(file, dpi=100)
