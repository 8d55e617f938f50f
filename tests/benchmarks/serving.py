"""The server under load, beside its peers."""

import statistics
import time

from tests.benchmarks import classroom, plot
from tests.benchmarks.rig import (
    FRAME_MS,
    NAMES,
    bystander,
    load,
    percentile,
    rss,
    running,
    spread,
    table,
)

CROWDS = (100, 250, 500, 750, 1000, 1250, 1500, 2000, 2500, 3000, 3500, 4000)


def fresh_load(kind, seconds, **options):
    with running(kind) as server:
        idle = rss(server)
        figures = load(server, kind, seconds, **options)
    if figures.errors:
        raise RuntimeError(f"{kind} refused {figures.errors} messages")
    figures.grown = figures.rss - idle
    return figures


def cpu(options):
    """Server CPU for each message sent, with 300 players at five keys a second."""
    runs = [
        {kind: fresh_load(kind, 10, players=300) for kind in NAMES} for _ in range(options.runs)
    ]
    others = ("echo", "colyseus", "boardgame")
    table(
        ["server", "µs a message", *(f"× {NAMES[other]}" for other in others), "KB a player"],
        [
            [
                name,
                spread([run[kind].cpu_us for run in runs]),
                *(spread([run[kind].cpu_us / run[o].cpu_us for run in runs], 2) for o in others),
                spread([run[kind].grown / 300_000 for run in runs]),
            ]
            for kind, name in NAMES.items()
        ],
    )


def latency(options):
    """Key to snapshot, p99 in ms, as the players grow in number."""
    curves = {kind: {} for kind in NAMES}
    most = dict.fromkeys(NAMES, 0)
    busiest = 0
    holding = list(NAMES)
    for players in CROWDS:
        for kind in (list(NAMES) if players <= 500 else holding) * min(options.runs, 3):
            figures = fresh_load(kind, 5, players=players)
            curves[kind].setdefault(players, []).append(figures.p99)
            busiest = max(busiest, figures.own_cpu)
        holding = [k for k in holding if statistics.median(curves[k][players]) <= FRAME_MS]
        most |= dict.fromkeys(holding, players)
    table(
        ["server", "p99 at 500 players, ms", "most players within a frame"],
        [
            [
                name,
                spread(curves[kind][500], 1),
                most[kind],
            ]
            for kind, name in NAMES.items()
        ],
    )
    print(f"The load generator used at most {busiest:.2f} of its core.\n")
    if options.plot:
        medians = {
            NAMES[kind]: {players: statistics.median(waits) for players, waits in curve.items()}
            for kind, curve in curves.items()
        }
        options.plot.write_text(plot.latency_chart(medians, FRAME_MS))


def versus(options):
    """A room of 48 against one of 16; then 16 with 20 watchers, and how late gravity comes."""
    classroom.against_a_small_room(options)
    rows = []
    for name, crowd in (("the room alone", 0), ("with 500 marathon players", 500)):
        runs = [
            fresh_load("marathon", 20, players=crowd, versus=16, watchers=20, probes=20)
            for _ in range(min(options.runs, 3))
        ]
        drifts = [
            statistics.median(r.lateness[-40:]) - statistics.median(r.lateness[:40]) for r in runs
        ]
        rows.append(
            [
                name,
                spread([run.cores for run in runs], 2),
                spread([run.rooms / 20 for run in runs], 1),
                spread([percentile(run.lateness, 0.99) for run in runs], 1),
                spread(drifts, 1),
            ]
        )
    table(
        ["load", "cores", "room messages a second", "gravity late, p99 ms", "drift in 20 s, ms"],
        rows,
    )


def neighbours(options):
    """A bystander beside floods of keys, pongs and pages, a deaf client and 1,000 silent ones."""
    sizes, waits = [], []

    def watch():
        with bystander(server) as waited:
            for _ in range(3):
                time.sleep(19)
                sizes.append(f"{rss(server) / 1e6:.0f}")
        waits.extend(waited)

    with running("2048") as server:
        load(server, "2048", 58, during=watch, neighbours=True)
    figures = [f"{percentile(waits, share):.1f}" for share in (0.5, 0.99, 1)]
    table(
        ["median wait, ms", "p99", "longest", "MB at 20, 40 and 60 s"],
        [[*figures, ", ".join(sizes)]],
    )


def soak(options):
    """Memory over ten minutes, with 300 players who each stay about 20 seconds."""
    sizes = []

    def watch():
        for _ in range(10):
            time.sleep(59.9)
            sizes.append(f"{rss(server) / 1e6:.1f}")

    with running("2048") as server:
        load(server, "2048", 600, during=watch, visitors=300)
    table(["minute", *range(1, 11)], [["MB", *sizes]])
