"""Measures the real server on loopback, with saving on. Needs Linux, Node and Chromium."""

import argparse
import os
import resource
import subprocess
from pathlib import Path

from tests.benchmarks import (
    balance,
    classroom,
    coach,
    company,
    feel,
    ladder,
    learning,
    records,
    recovery,
    scale,
    serving,
    solver,
    stacker,
)
from tests.benchmarks.rig import CORES, PEERS

ALL = (serving.cpu, serving.latency, serving.versus, serving.neighbours, serving.soak)
ALL += (scale.scale, records.records, feel.redraw, feel.foresight, feel.frames)
ALL += (feel.sofa, feel.wifi, feel.weight, recovery.recovery)
ALL += (solver.solver, solver.races, solver.hints)
ALL += (coach.coach_2048, coach.coach_hints, coach.coach_tetris, coach.coach_accuracy)
ALL += (classroom.big_screen, classroom.arrivals, classroom.large_rounds)
ALL += (stacker.stacker, stacker.levels, stacker.paths, company.company)
ALL += (balance.balance, learning.tactics, learning.learning)
ALL += (ladder.steps, ladder.ratings, ladder.room_ratings)
BENCHMARKS = {benchmark.__name__: benchmark for benchmark in ALL}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default all")
parser.add_argument("--runs", type=int, default=5, help="how often to repeat each measurement")
parser.add_argument("--plot", type=Path, help="where to write the latency chart, as SVG")
options = parser.parse_args()
if unknown := set(options.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark called {unknown.pop()}")

subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=PEERS, check=True)
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
os.sched_setaffinity(0, CORES[1:] or CORES)  # the first core is the server's
for name in options.names or BENCHMARKS:
    print(f"## {name}\n\n{BENCHMARKS[name].__doc__}\n", flush=True)
    BENCHMARKS[name](options)
