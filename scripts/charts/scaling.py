"""The chart of `minegrid bench`: speed against threads."""

from __future__ import annotations

from typing import Any

from charts.style import pen, phrase, title_of
from charts.table import Row, grouped


def run_of(row: Row, with_simd: bool) -> str:
    """What the rows of one line of a scaling chart have in common."""
    work = row.cells.get("file") or row.size()
    boards = row.number("boards") if row.cells.get("boards") else 1
    if row.text("scaling") == "weak" and boards > 1:
        work = f"{boards / row.number('threads', 1):,.0f} of {work} a thread"
    elif row.text("scaling") == "weak":
        height = row.number("height") / row.number("threads", 1)
        work = f"{row.number('width'):.0f}×{height:.0f} a thread"
    mines = f"{row.cells['mines']} mines" if row.cells.get("mines") else ""
    return phrase(row.text("scaling"), work.replace("$", r"\$"), row.pattern(), row.density(),
                  mines, row.cells.get("with", ""), row.text("simd") if with_simd else "")


def spread(row: Row, column: str) -> tuple[float, float]:
    """How far below and above its median a value lay in the slowest and the fastest run."""
    if "seconds_min" not in row.cells:
        return 0, 0
    fastest, median, slowest = (row.number(f"seconds_{name}") for name in ("min", "median", "max"))
    if column == "seconds_median":
        return median - fastest, slowest - median
    if column not in ("speedup", "efficiency", "cells_per_second") or fastest == 0:
        return 0, 0
    return row.number(column) * (1 - median / slowest), row.number(column) * (median / fastest - 1)


def draw_against_threads(axes: Any, rows: list[Row], column: str, with_simd: bool) -> None:
    def threads(row: Row) -> float:
        return row.number("threads", 1)

    counts = sorted({threads(row) for row in rows})
    ideal = {"speedup": counts, "efficiency": [1.0] * len(counts)}.get(column)
    if ideal:
        axes.plot(counts, ideal, ":", color="#666666", label="ideal")
    for index, (label, line) in enumerate(
            grouped(rows, lambda row: run_of(row, with_simd)).items()):
        line.sort(key=threads)
        axes.errorbar([threads(row) for row in line], [row.number(column) for row in line],
                      list(zip(*(spread(row, column) for row in line))), capsize=2,
                      linestyle="--" if label.startswith("weak") else "-", label=label,
                      **pen(index))
    axes.locator_params(axis="x", integer=True)
    axes.set(xlabel="Threads", ylabel=title_of(column), ylim=(0, 1.05 * axes.get_ylim()[1]))


def draw_scaling(figure: Any, rows: list[Row], column: str | None) -> None:
    several_targets = len({row.text("simd") for row in rows}) > 1
    # Each target's speed-up is against its own one thread, so only the rate compares them.
    usual = ["speedup", "cells_per_second" if several_targets else "efficiency"]
    columns = [column] if column else usual
    # The legend has a panel of its own, so that it never hides a line.
    *charts, margin = figure.subplots(1, len(columns) + 1)
    for axes, name in zip(charts, columns):
        draw_against_threads(axes, rows, name, several_targets)
    lines, labels = charts[0].get_legend_handles_labels()
    margin.axis("off")
    margin.legend(lines, labels, loc="upper left", fontsize="small")
    figure.set_size_inches(4.5 * (len(columns) + 1), max(4.2, 1 + 0.2 * len(labels)))
    machine = phrase(rows[0].text("cpu"), "" if several_targets else rows[0].text("simd"))
    figure.suptitle(f"Scaling on {machine}: medians, with the slowest and fastest runs")
