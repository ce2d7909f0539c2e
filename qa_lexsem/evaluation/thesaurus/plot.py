"""Wu-Palmer by k as line charts. As in the HTML report, a template does the drawing."""

import math
from collections.abc import Iterable, Mapping
from importlib.resources import files

import jinja2

from qa_lexsem.evaluation.thesaurus.measures import KS, Score

TICKS_PER_UNIT = 20  # a line of the grid for each 0.05


def as_svg(charts: Mapping[str, Mapping[str, Score]]) -> str:
    """A chart for each title, with a curve for each name."""
    source = files(__package__).joinpath("plot.svg.jinja").read_text("utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return template.render(charts=[_chart(title, scores) for title, scores in charts.items()])


def _chart(title: str, scores: Mapping[str, Score]) -> dict[str, object]:
    """Positions run from 0 to 1, and k is on a logarithmic scale."""
    curves = {
        name: {k: mean for k, mean in score.by_pair.items() if mean is not None}
        for name, score in scores.items()
    }
    ticks = _ticks(mean for curve in curves.values() for mean in curve.values())
    across = {k: math.log(k) / math.log(max(KS)) for k in KS}

    def up(mean: float) -> float:
        return (mean - ticks[0]) / (ticks[-1] - ticks[0])

    return {
        "title": title,
        "ks": across,
        "ticks": {f"{tick:.2f}": up(tick) for tick in ticks},
        "curves": {
            name: [(across[k], up(mean)) for k, mean in each.items()] for name, each in curves.items()
        },
    }


def _ticks(means: Iterable[float]) -> list[float]:
    below = [math.floor(mean * TICKS_PER_UNIT) for mean in means] or [0]
    return [tick / TICKS_PER_UNIT for tick in range(min(below), max(below) + 2)]
