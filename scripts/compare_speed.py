"""Times the current program beside the released one, as whole processes, and prints a table."""

import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import DENSITIES, race

HUGE = "--size 32768 --seed 1 --density"
EXPERT = "--level expert --seed 1 --count"


@dataclass
class Case:
    name: str
    arguments: str
    make: str = ""  # A shell command that writes the input, with the current program.
    threads: int = 1


def numpy(statement: str) -> str:
    """Runs a statement on `mines` and `counts`, two arrays of one 4096x4096 board."""
    return ("minegrid generate --size 4096 --density 0.156 --seed 1 -o m.npy; "
            f"minegrid counts m.npy -o c.npy; {sys.executable} -c \"import numpy as np; "
            f"mines = np.load('m.npy'); counts = np.load('c.npy'); {statement}\"")


def cases() -> list[Case]:
    many = f"minegrid generate {EXPERT} 1e6 -o a.txt"
    tenth = f"minegrid generate {HUGE} 0.1 -o a.pbm"
    sizes = ",".join(str(5 + 7 * i % 36) for i in range(4000))
    return [
        *(Case(f"`simulate --summary`, {level}",
               f"simulate --level {level} --seed 1 --count 3e6 --summary")
          for level in ("beginner", "intermediate", "expert")),
        Case("`simulate`, a row for each expert board", f"simulate {EXPERT} 2e6"),
        Case("The same to a file, with a journal", f"simulate {EXPERT} 2e6 -o rows.csv"),
        Case("The same `--with all`", f"simulate {EXPERT} 3e4 --with all"),
        Case("A search among expert boards", f"simulate {EXPERT} 2000 --min-clicks 0:120"),
        *(Case(f"`simulate --summary`, {side}x{side}",
               f"simulate --size {side} --density 0.15 --seed 1 --count {10**9 // side**2} "
               "--summary") for side in (64, 65, 300)),
        Case("`analyze --summary`, 10^6 expert boards in a text file", "analyze a.txt --summary",
             many),
        Case("`clicks` of that file", "clicks a.txt", many),
        Case("`counts` of 10^6 9x9 boards", "counts a.txt",
             "minegrid generate --level beginner --seed 1 --count 1e6 -o a.txt"),
        Case("`reveal --click` on 10^5 expert boards", "reveal a.txt --click 8,15",
             f"minegrid generate {EXPERT} 1e5 -o a.txt"),
        Case("A text file of boards of mixed sizes", "analyze a.txt",
             f"minegrid generate --size {sizes} --density 0.15 --seed 1 | head -n -1 >b.txt; "
             "for i in $(seq 100); do cat b.txt; done >a.txt"),
        Case("A directory of 30,000 expert boards", "analyze d",
             f"minegrid generate {EXPERT} 3e4 -o d/"),
        *(Case(f"32768x32768 PBM, density {density}", "analyze a.pbm",
               f"minegrid generate {HUGE} {density} -o a.pbm") for density in DENSITIES),
        *(Case(f"PBM at density 0.1 `{options}`", f"analyze a.pbm {options}", tenth)
          for options in ("--with sizes", "--with islands", "--with numbers", "--simd avx2",
                          "--simd sse4", "--simd portable")),
        *(Case(f"PBM of the {name} pattern", "analyze a.pbm",
               f"minegrid generate --size 32768 --pattern {name} --seed 1 -o a.pbm")
          for name in ("empty", "lattice", "spiral", "comb", "diagonal")),
        Case("32768x32768 text, density 0.156", "analyze a.txt",
             f"minegrid generate {HUGE} 0.156 -o a.txt"),
        Case("`simulate` of that size", f"simulate {HUGE} 0.156"),
        Case("`generate` of that size to `.pbm.zst`, two threads",
             f"generate {HUGE} 0.156 -o out.pbm.zst", threads=2),
        Case("Reading that file back, two threads", "analyze a.pbm.zst",
             f"minegrid generate {HUGE} 0.156 -o a.pbm.zst", threads=2),
        Case("`clicks --list` of a 4096x4096 board", "clicks a.pbm --list",
             "minegrid generate --size 4096 --density 0.156 --seed 1 -o a.pbm"),
        Case("`clicks --list` of 10^5 expert boards", "clicks a.txt --list",
             f"minegrid generate {EXPERT} 1e5 -o a.txt"),
        Case("`numpy.savetxt`'s default CSV", "analyze a.csv",
             numpy("np.savetxt('a.csv', mines[:1500], delimiter=',')")),
        Case("int8 `.npy` of counts", "analyze a.npy", numpy("np.save('a.npy', counts)")),
        Case("Fortran-order `.npy`", "analyze a.npy",
             numpy("np.save('a.npy', np.asfortranarray(mines))")),
        Case("A text board 3 wide", "analyze a.txt",
             "minegrid generate --size 3x2e7 --density 0.156 --seed 1 -o a.txt"),
        Case("Starting up, for one 9x9 board", "clicks a.txt",
             "minegrid generate --level beginner --seed 1 -o a.txt"),
    ]


def compare_speed(released: Path, current: Path, wanted: list[str]) -> int:
    """Returns 1 if the two ever disagree."""
    print("| Work | Released, s | Current, s | Times as fast |\n|---|---|---|---|")
    for case in cases():
        if wanted and not any(text in case.name for text in wanted):
            continue
        with tempfile.TemporaryDirectory(prefix="minegrid-") as directory:
            os.chdir(directory)
            subprocess.run(["bash", "-ec", case.make], check=True, capture_output=True,
                           env={**os.environ, "PATH": f"{current}:{os.environ['PATH']}"})
            os.sync()
            both = [[str(build / "minegrid"), *shlex.split(case.arguments), f"-qj{case.threads}"]
                    for build in (released, current)]
            if len({subprocess.check_output(command) for command in both}) > 1:
                print(f"The two disagree on: {case.name}")
                return 1
            then, now = race(*both, repeats=5)
        print(f"| {case.name} | {then:.3g} | {now:.3g} | {then / now:.2f} |", flush=True)
    return 0
