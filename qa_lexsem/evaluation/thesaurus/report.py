"""The findings as Markdown tables, a plot and JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from qa_lexsem.errors import LexsemError
from qa_lexsem.evaluation.tables import Table, figure
from qa_lexsem.evaluation.thesaurus.experiments import RANDOM, Findings
from qa_lexsem.evaluation.thesaurus.measures import KS, Score
from qa_lexsem.evaluation.thesaurus.plot import as_svg
from qa_lexsem.outputs import Kind, Output

_OWN_LINES = re.compile(r"Thesaurus: .*\n\nMean Wu-Palmer .*\n(?:(?:## .*|\|.*\|)?\n)*!\[Wu-Palmer .*\)\n")
FILES = {
    "tables.md": Kind.of_text("the tables of a thesaurus", _OWN_LINES.fullmatch),
    "findings.json": Kind.of_text("the findings on a thesaurus", lambda text: '"by_combination": {' in text),
    "wu-palmer.svg": Kind.of_text("a plot of a thesaurus", lambda text: ">mean Wu-Palmer</text>" in text),
}


def as_markdown(findings: Findings) -> str:
    blocks = [
        f"Thesaurus: {findings.settings}.",
        f"Mean Wu-Palmer over the first k neighbours of {findings.targets:,} targets. Pairs that the wordnet "
        f"lacks are dropped, and *judged* is the share left. The experiments have cut-off {findings.cutoff}.",
    ]
    for table in _tables(findings):
        rule = ["---", *["--:"] * (len(table.header) - 1)]
        lines = [f"| {' | '.join(cells)} |" for cells in (table.header, rule, *table.rows)]
        blocks += [f"## {table.title}", "\n".join(lines)]
    return "\n\n".join(blocks)


def as_json(findings: Findings) -> str:
    return json.dumps(asdict(findings), indent=1, ensure_ascii=False)


class Folder:
    """Make it before the experiments: it refuses at once to replace what is no earlier report."""

    def __init__(self, path: Path, inputs: Sequence[Path]) -> None:
        if path.is_file():
            raise LexsemError(f"{path} is a file. Name a folder for the tables and the plot.")
        path.mkdir(parents=True, exist_ok=True)
        self._outputs = [Output(path / name, kind, inputs) for name, kind in FILES.items()]

    def write(self, findings: Findings) -> None:
        tables, figures, plot = self._outputs
        tables.write_lines([as_markdown(findings), "", f"![Wu-Palmer by k]({plot.path.name})"])
        figures.write_lines([as_json(findings)])
        plot.write_lines([as_svg(_curves(findings))])


def _curves(findings: Findings) -> dict[str, dict[str, Score]]:
    return {
        "Overall": findings.overall,
        "Table 5: measures and weights, on the object relation": findings.by_measure,
        "Table 6: relations, with dice + mi": findings.by_relation,
        "Table 7: combinations of relations": findings.by_combination,
    }


def _scores(title: str, scores: dict[str, Score], by_target: bool = False) -> Table:
    rows = [
        [
            name,
            *map(figure, (each.by_target if by_target else each.by_pair).values()),
            figure(each.judged, ".0%"),
        ]
        for name, each in scores.items()
    ]
    return Table(title, ["", *(f"k = {k}" for k in KS), "judged"], rows)


def _tables(findings: Findings) -> Iterator[Table]:
    overall, *experiments = (_scores(title, scores) for title, scores in _curves(findings).items())
    yield overall
    yield _scores("Overall, with every target weighing the same", findings.overall, by_target=True)
    amounts = [[name, *(f"{n:,}" for n in asdict(each).values())] for name, each in findings.amounts.items()]
    yield Table("Table 4: the data", ["relation", "tuples", "types", "words past the cut-off"], amounts)
    yield from experiments
    covered = findings.by_relation | findings.by_combination | findings.overall
    coverage = [
        [name, f"{each.coverage:.1%}"] for name, each in covered.items() if name not in ("obj", RANDOM)
    ]
    yield Table("Table 8: targets that have neighbours", ["", "coverage"], coverage)
    if findings.correlations:
        rows = [
            [name, figure(each.spearman), str(each.pairs)] for name, each in findings.correlations.items()
        ]
        yield Table("Human ratings", ["", "Spearman", "pairs"], rows)
