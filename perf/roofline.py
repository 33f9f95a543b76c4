"""The roofline plot of the benchmark suite."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter
from suite import Suite

MARKERS = "osD^v<>"
COLOURS = 10  # in Matplotlib's cycle. It has no factor in common with the markers, so all cases differ.


def draw_roofline(suite: Suite, title: str, path: Path) -> None:
    """Plot each case's flops a second against its flops a byte, under the machine's two limits."""
    bandwidth = suite.median(lambda r: r.bandwidth) / 1e9
    peak = suite.median(lambda r: r.peak) / 1e9
    ridge = peak / bandwidth
    timings = {name: suite.timing(name) for name in suite.names()}
    points = {
        n: (t.flop_rate / t.byte_rate, t.flop_rate / 1e9) for n, t in timings.items() if t.flop_rate > 0
    }
    left = min(ridge, *(x for x, _ in points.values())) / 1.6
    right = max(ridge, *(x for x, _ in points.values())) * 2.5

    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log", xlim=(left, right), title=title)
    roof = f"{bandwidth:.3g} GB/s, {peak:.3g} Gflop/s"
    axes.plot([left, ridge, right], [left * bandwidth, peak, peak], color="black", label=roof)
    for k, (name, (x, y)) in enumerate(points.items()):
        style = {"marker": MARKERS[k % len(MARKERS)], "color": f"C{k % COLOURS}", "markerfacecolor": "none"}
        axes.plot(x, y, linestyle="none", markersize=8, markeredgewidth=1.5, label=name, **style)
    axes.set(xlabel="flops a byte", ylabel="Gflop/s")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(which="both", color="0.92")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    figure.savefig(path, dpi=100)
