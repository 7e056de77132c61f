#!/usr/bin/env python3
"""Draws a chart from a table that minegrid wrote: a --summary, a --histogram or a bench table.

examples:
  minegrid simulate --size 64,256 --density 0.02:0.3:0.02 --count 1000 --summary -o sweep.csv
  plot.py sweep.csv -o sweep.png --column openings
  minegrid simulate --level expert --count 1e6 --histogram min_clicks | plot.py - -o clicks.png
  minegrid bench | plot.py - -o scaling.png
"""

from __future__ import annotations

import argparse
import csv
import io
import json
import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterable

# Okabe-Ito. Markers differ too, so that no reader depends on colour alone.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
MARKERS = "osD^vP"
STYLE = {
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "figure.constrained_layout.use": True,
    "grid.color": "#E2E5EA",
    "legend.frameon": False,
    "lines.markersize": 4,
    "savefig.dpi": 140,
}
TITLES = {
    "cells_per_second": "Cells per second",
    "human_zini": "Human ZiNi",
    "largest_opening": "Zeros in the largest opening",
    "min_clicks": "Minimum clicks (3BV)",
    "peak_memory_mib": "Peak memory (MiB)",
    "spans_left_right": "Spanned from left to right",
    "spans_top_bottom": "Spanned from top to bottom",
    "speedup": "Speed-up",
    "zini": "ZiNi",
}


class PlotError(Exception):
    """Something that the user can put right."""


@dataclass
class Row:
    place: str
    cells: dict[str, str]

    def text(self, column: str) -> str:
        if column not in self.cells:
            raise PlotError(f"{self.place}: there is no column {column!r}")
        return self.cells[column]

    def number(self, column: str, least: float = 0) -> float:
        try:
            value = float(self.text(column))
        except ValueError:
            value = math.nan
        if not least <= value < math.inf:
            raise PlotError(f"{self.place}: found {self.text(column)!r} under {column}, "
                            f"expected a number of at least {least}")
        return value

    def area(self) -> float:
        return self.number("width", 1) * self.number("height", 1)

    def size(self) -> str:
        return f"{self.number('width'):.0f}×{self.number('height'):.0f}"

    def pattern(self) -> str:
        pattern = self.cells.get("pattern", "random")
        return "" if pattern == "random" else pattern

    def density(self) -> str:
        return f"density {self.cells['density']}" if self.cells.get("density") else ""


def json_rows(name: str, text: str) -> list[Row]:
    """Of a JSON array or of JSON Lines. Numbers stay text, as they are in CSV."""
    def parse(part: str) -> Any:
        return json.loads(part, parse_int=str, parse_float=str)

    items = parse(text) if text.startswith("[") else map(parse, filter(None, text.splitlines()))
    return [Row(f"{name}: row {number}", {key: str(value or "") for key, value in item.items()})
            for number, item in enumerate(items, 1)]


def delimited_rows(name: str, text: str) -> list[Row]:
    delimiter = "\t" if "\t" in text.partition("\n")[0] else ","
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    lines = [(f"{name}:{reader.line_num}", cells) for cells in reader if any(cells)]
    header = lines[0][1] if lines else []
    for place, cells in lines:
        if len(cells) != len(header):
            raise PlotError(f"{place}: found {len(cells)} fields, expected {len(header)}")
    return [Row(place, dict(zip(header, cells))) for place, cells in lines[1:]]


def read_table(path: str) -> list[Row]:
    name = "standard input" if path == "-" else path
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        text = data.decode("utf-8-sig")
        rows = (json_rows if text.startswith(("[", "{")) else delimited_rows)(name, text)
    except OSError as error:
        raise PlotError(f"cannot read {name}: {error.strerror}") from error
    except (ValueError, AttributeError, csv.Error) as error:
        raise PlotError(f"{name} is not CSV text, TSV or JSON rows: {error}") from error
    if not rows:
        raise PlotError(f"{name} has no rows to plot")
    return rows


def title_of(column: str) -> str:
    return TITLES.get(column, column.replace("_", " ").capitalize())


def phrase(*parts: str) -> str:
    return ", ".join(part for part in parts if part)


def grouped(rows: Iterable[Row], label: Callable[[Row], str]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(label(row), []).append(row)
    return groups


def pen(index: int) -> dict[str, str]:
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}


def add_legend(axes: Any) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend()


@dataclass
class Sweep:
    """What runs along the x axis, and what tells the lines apart."""

    title: str
    position: Callable[[Row], float]
    line: Callable[[Row], str]
    logarithmic: bool = False


def sweep_of(rows: list[Row]) -> Sweep:
    def by_size(row: Row) -> str:
        return phrase(row.size(), row.pattern())

    def density(row: Row) -> float:
        return row.number("density") if row.density() else row.number("mines_mean") / row.area()

    if len({row.density() for row in rows} - {""}) > 1:
        return Sweep("Mine density", density, by_size)
    if len(grouped(rows, by_size)) < len(rows):
        return Sweep("Mines", lambda row: row.number("mines_mean"), by_size)
    return Sweep("Cells in the board", Row.area, lambda row: phrase(row.pattern(), row.density()),
                 logarithmic=True)


def standard_error(row: Row, column: str) -> float:
    if not row.text(f"{column}_sd"):  # One board has no spread.
        return 0
    return row.number(f"{column}_sd") / math.sqrt(row.number("boards", 1))


def draw_summary(figure: Any, rows: list[Row], column: str | None) -> None:
    column = column or "min_clicks"
    known = [name[:-len("_mean")] for name in rows[0].cells if name.endswith("_mean")]
    if column not in known:
        raise PlotError(f"the summary has no {column!r}; --column may be {', '.join(known)}")
    # ZiNi is left empty for boards that are too large for it.
    rows = [row for row in rows if row.text(f"{column}_mean")]
    if not rows:
        raise PlotError(f"the summary's {column}_mean is empty in every row")

    sweep = sweep_of(rows)
    axes = figure.subplots()
    for index, (label, line) in enumerate(grouped(rows, sweep.line).items()):
        line.sort(key=sweep.position)
        axes.errorbar([sweep.position(row) for row in line],
                      [row.number(f"{column}_mean") for row in line],
                      [standard_error(row, column) for row in line],
                      label=label, capsize=2, **pen(index))
    if sweep.logarithmic:
        axes.set_xscale("log")
    # On a linear scale, large boards would flatten the lines of small ones.
    means = [row.number(f"{column}_mean") for row in rows]
    is_share = column.startswith("spans_")
    if not is_share and 0 < 100 * min(means) < max(means):
        axes.set_yscale("log")
    measure = "Share of boards" if is_share else "Mean per board"
    axes.set(title=title_of(column), xlabel=sweep.title, ylabel=f"{measure} ± standard error")
    add_legend(axes)


def split_histograms(rows: list[Row], column: str) -> list[tuple[str, list[Row]]]:
    """Groups that differ only in their mine count look alike, but each starts again from below."""
    groups: list[tuple[str, list[Row]]] = []
    for row in rows:
        label = phrase(row.size(), row.pattern(), row.density())
        last_label, last = groups[-1] if groups else ("", [])
        if label == last_label and last[-1].number(column) < row.number(column):
            last.append(row)
        else:
            groups.append((label, [row]))
    return groups


def draw_histogram(figure: Any, rows: list[Row], column: str | None) -> None:
    counted = list(rows[0].cells)[-2]
    if column not in (None, counted):
        raise PlotError(f"this is a histogram of {counted}, not of {column!r}")
    axes = figure.subplots()
    groups = split_histograms([row for row in rows if row.text(counted)], counted)
    for index, (label, group) in enumerate(groups):
        values = [row.number(counted) for row in group]
        boards = [row.number("boards") for row in group]
        # Whole numbers of values to a bin, or some bins would stand taller than they should.
        step = math.ceil((values[-1] - values[0] + 1) / 250)
        bins = math.ceil((values[-1] - values[0] + 1) / step)
        edges = [values[0] - 0.5 + step * i for i in range(bins + 1)]
        note = phrase(f"{sum(boards):,.0f} boards", f"bins of {step}" if step > 1 else "")
        axes.hist(values, edges, weights=boards, histtype="stepfilled", label=f"{label} ({note})",
                  color=pen(index)["color"], alpha=0.9 if len(groups) == 1 else 0.6)
    axes.locator_params(integer=True)
    axes.margins(y=0.15)
    axes.set(title=f"{title_of(counted)}: distribution", xlabel=title_of(counted), ylabel="Boards")
    add_legend(axes)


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


def chart_for(rows: list[Row]) -> Callable[[Any, list[Row], str | None], None]:
    header = list(rows[0].cells)
    if "scaling" in header:
        return draw_scaling
    if "mines_mean" in header:
        return draw_summary
    if header[-1] == "boards" and len(header) > 1:
        return draw_histogram
    raise PlotError("these are not the columns of --summary, --histogram or bench: "
                    + repr(",".join(header)[:100]))


def plot(path: str, output: str, column: str | None) -> None:
    rows = read_table(path)
    if column and column.lower() == "3bv":
        column = "min_clicks"
    draw = chart_for(rows)
    if os.path.exists(path) and os.path.exists(output) and os.path.samefile(path, output):
        raise PlotError(f"the output {output} is also the input")
    try:
        import matplotlib
        from matplotlib.figure import Figure
    except ImportError as error:
        raise PlotError(f"{sys.executable} has no matplotlib. Install it with 'apt install "
                        "python3-matplotlib' and run this script with /usr/bin/python3, or with "
                        "'pip install matplotlib'") from error

    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(7, 4.2))
        draw(figure, rows, column)
        # Drawn in memory first, so that a failure leaves an older chart as it was.
        image = io.BytesIO()
        try:
            figure.savefig(image, format=Path(output).suffix[1:].lower() or "png")
            Path(output).write_bytes(image.getvalue())
        except (OSError, ValueError) as error:
            raise PlotError(f"cannot write {output}: {error}") from error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("csv", metavar="TABLE", help="the table to draw; - is standard input")
    parser.add_argument("-o", "--output", metavar="FILE", required=True,
                        help="the chart, as .png, .svg or .pdf")
    parser.add_argument("--column", metavar="NAME",
                        help="what to plot; by default min_clicks (3BV), or the speed-up")
    arguments = parser.parse_args()
    try:
        plot(arguments.csv, arguments.output, arguments.column)
    except PlotError as error:
        print(f"plot.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
