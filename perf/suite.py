"""The cases of the program `benchmarks`, run in turns with the yardstick."""

import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass

from runs import MeasurementError, Run

TRIAD = "plain triad"
READ = "plain read"
PEAK = "plain multiply-add"


@dataclass(frozen=True)
class Timing:
    """One case in one round. The rates are per second."""

    seconds_per_node: float
    byte_rate: float
    flop_rate: float


@dataclass(frozen=True)
class Round:
    """One run of all cases, and one of the yardstick."""

    cases: dict[str, Timing]
    yardstick_seconds_per_node: float

    @property
    def bandwidth(self) -> float:
        """The higher of the plain loops' bytes a second."""
        return max(self.cases[TRIAD].byte_rate, self.cases[READ].byte_rate)

    @property
    def peak(self) -> float:
        """The machine's flops a second."""
        return self.cases[PEAK].flop_rate


@dataclass(frozen=True)
class Suite:
    """All rounds. Ratios are formed within a round, since a machine's speed drifts."""

    backend: str
    rounds: list[Round]

    def names(self) -> list[str]:
        """List the cases that move data, with the plain loops first."""
        return sorted(
            (name for name in self.rounds[0].cases if name != PEAK), key=lambda n: n not in (TRIAD, READ)
        )

    def median(self, figure: Callable[[Round], float]) -> float:
        """Give the median of a figure over the rounds."""
        return statistics.median(map(figure, self.rounds))

    def timing(self, name: str) -> Timing:
        """Give a case's median round."""
        timings = sorted((each.cases[name] for each in self.rounds), key=lambda t: t.seconds_per_node)
        return timings[len(timings) // 2]

    def row(self, name: str) -> list[str]:
        """Give a case's row of the table."""
        timing = self.timing(name)
        to_yardstick = self.median(lambda r: r.cases[name].seconds_per_node / r.yardstick_seconds_per_node)
        return [
            name,
            f"{1e9 * timing.seconds_per_node:.2f}",
            f"{to_yardstick:.3f}",
            f"{timing.byte_rate * timing.seconds_per_node:.0f}",
            f"{timing.flop_rate * timing.seconds_per_node:.0f}",
            f"{self.median(lambda r: r.cases[name].byte_rate / r.bandwidth):.0%}",
            f"{self.median(lambda r: r.cases[name].flop_rate / r.peak):.0%}",
        ]

    def table(self) -> list[list[str]]:
        """Give the head and the rows."""
        head = [
            "Case",
            "ns a node",
            "Yardstick steps",
            "Bytes a node",
            "Flops a node",
            "Of bandwidth",
            "Of peak",
        ]
        return [head, *map(self.row, self.names())]


def time_cases(benchmarks: Run) -> tuple[str, dict[str, Timing]]:
    """Give the back end, and the fastest repetition of each case: other work can only slow one down."""
    cases: dict[str, Timing] = {}
    try:
        printed = json.loads(benchmarks.output())
        for entry in printed["benchmarks"]:
            if entry["run_type"] == "iteration":
                name = entry["name"].partition("/")[0]
                timing = Timing(entry["time/node"], entry["bytes"], entry["flops"])
                cases[name] = min(timing, cases.get(name, timing), key=lambda t: t.seconds_per_node)
        return printed["context"]["backend"], cases
    except (ValueError, KeyError, TypeError) as error:
        raise MeasurementError(f"`{benchmarks}` did not print the cases' timings") from error


def run_suite(benchmarks: Run, yardstick: Run, yardstick_nodes: int, rounds: int) -> Suite:
    """Run the cases and the yardstick once in each round."""
    results = []
    for _ in range(rounds):
        backend, cases = time_cases(benchmarks)
        results.append(Round(cases, yardstick.seconds_per_step() / yardstick_nodes))
    return Suite(backend, results)
