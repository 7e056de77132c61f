"""Times the Python module beside OpenCV and beside the program, on one thread.

    PYTHONPATH=build/python python3 bench/module.py build/minegrid
"""

import pathlib
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

import minegrid


def best_seconds(*calls: Callable[[], object], number: int = 1) -> list[float]:
    """The calls take turns, so that they share the machine's noise."""
    rounds = [[timeit.timeit(call, number=number) / number for call in calls] for _ in range(7)]
    return [min(times) for times in zip(*rounds)]


def opencv_min_clicks(mines: NDArray[np.bool_]) -> int:
    cells = mines.view(np.uint8)
    around = np.ones((3, 3), np.uint8)
    zeros = cv2.dilate(cells, around) ^ 1
    not_lone = cv2.countNonZero(cv2.dilate(zeros, around)) + cv2.countNonZero(cells)
    return int(cv2.connectedComponents(zeros, connectivity=8)[0] - 1 + cells.size - not_lone)


def large_board(density: float) -> None:
    board = minegrid.generate(size=4096, density=density, seed=1)
    assert minegrid.analyze(board)["min_clicks"] == opencv_min_clicks(board)
    ours, theirs = best_seconds(lambda: minegrid.analyze(board, threads=1),
                                lambda: opencv_min_clicks(board))
    print(f"4096x4096 at {density}: {ours * 1e3:.2f} ms, {theirs / ours:.1f} times OpenCV's speed")


def many_boards(program: str) -> None:
    stack = minegrid.generate(level="expert", count=10**6, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "stack.npy")
        np.save(path, stack)
        command = [program, "analyze", str(path), "--threads", "1", "--quiet"]
        ours, theirs = best_seconds(
            lambda: minegrid.analyze(stack, threads=1),
            lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))
    print(f"10^6 expert boards: {ours:.3f} s, {ours / theirs:.2f} times the program's time")


def one_board() -> None:
    board = minegrid.generate(level="expert", seed=1)
    seconds, = best_seconds(lambda: minegrid.analyze(board), number=20_000)
    print(f"One expert board: {seconds * 1e6:.1f} microseconds a call")


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for share in (0.05, 0.1, 0.156, 0.206):
        large_board(share)
    many_boards(sys.argv[1])
    one_board()
