"""Time to answer: python benchmarks/latency.py DATA LANG KB [LARGER.kb]

Each question is asked once, on a freshly loaded knowledge base, so that no cache has seen it.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from question_sets import OWN, Bench

import qa_lexsem

HOSTED = {"nl": ["nl/candidates-classical"], "en": ["en/squad-which-strong", "en/squad-which-classical"]}


def seconds(*command: object, repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def measure(data: Path, lang: str, path: str) -> dict[str, str]:
    lex = qa_lexsem.load(path)
    bench = Bench(data, Path(path).parent)
    plain = bench.examples(f"own/{lang}")
    times = defaultdict(list)
    for name in HOSTED[lang]:
        for call in (qa_lexsem.Lexsem.rerank, qa_lexsem.Lexsem.answer):
            with qa_lexsem.load(path) as fresh:
                for posed in (example.posed for example in bench.examples(name)):
                    start = time.perf_counter()
                    call(fresh, posed.text, posed.candidates[:20])
                    times[f"`{call.__name__}`, {name}"].append(1000 * (time.perf_counter() - start))
    for item in plain:
        start = time.perf_counter()
        result = lex.answer(item.posed.text)
        took = 1000 * (time.perf_counter() - start)
        if result.answers:
            times[
                ("a definition" if result.type == "definition" else "a function holder, from the tables")
                if result.answers[0].candidate is None
                else "through the built-in host"
            ].append(took)
    cells = {
        name: f"{statistics.median(each):.2f} ms ({statistics.quantiles(each, n=20)[-1]:.1f})"
        for name, each in sorted(times.items())
    }

    numpy = seconds("-c", "import numpy", repeats=9)
    for kind in ("definition", "which"):
        question = next(item.posed.text for item in plain if item.gold.type == kind)
        took = seconds("-m", "qa_lexsem", "ask", path, question, repeats=9)
        cells[f"`ask` from a cold start, {kind}"] = f"{took:.2f} s, {took / numpy:.1f} × importing numpy"
    with tempfile.TemporaryDirectory() as folder:
        for table in ("labels", "functions", "neighbours", "contexts"):
            output = Path(folder, f"{table}.csv")
            took = seconds("-m", "qa_lexsem", "export", path, table, "-o", output)
            with output.open("rb") as file:
                cells[f"`export {table}`"] = f"{took:.1f} s, {sum(1 for _ in file) - 1:,} rows"
        cells["`functions expand`"] = (
            f"{seconds('-m', 'qa_lexsem', 'functions', 'expand', path, '-o', Path(folder, 'list.csv')):.1f} s"
        )
        questions, run = OWN / f"{lang}.jsonl", Path(folder, "run.jsonl")
        cells[f"`run`, {len(plain):,} questions"] = (
            f"{seconds('-m', 'qa_lexsem', 'run', path, questions, '-o', run):.1f} s"
        )
        cells["`evaluate` that run"] = f"{seconds('-m', 'qa_lexsem', 'evaluate', questions, run):.1f} s"
    return cells


if __name__ == "__main__":
    data, lang, *paths = sys.argv[1:]
    columns = [measure(Path(data), lang, path) for path in paths]
    print("| median (95th percentile) |", " | ".join(Path(path).name for path in paths), "|")
    print("|---" * (len(paths) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(column.get(name, "") for column in columns), "|")
