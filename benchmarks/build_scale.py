"""The Dutch corpus and ten times that: python benchmarks/build_scale.py DATA [--times 10] [--keep FOLDER]

Memory is the peak of all processes of the build together. With --keep, the corpora and the knowledge bases
(1.kb, 10.kb) stay for other benchmarks. Ten times the corpus needs about 10 GB of disk.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from enlarge import enlarge


def build(corpus: list[Path], output: Path, jobs: int) -> tuple[float, int, dict[str, str]]:
    """The seconds, the peak memory, and the counts of the closing summary."""
    command = ["-m", "qa_lexsem", "build", *corpus, "-o", output, "--lang", "nl", "--jobs", jobs]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, command)], stdout=subprocess.PIPE, text=True)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
        time.sleep(0.1)
    seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit("The build failed.")
    rows = (line.split(maxsplit=1) for line in process.stdout.read().splitlines()[1:])
    return seconds, peak, {name: count for count, name in rows}


def gigabytes(path: Path) -> str:
    return f"{sum(file.stat().st_size for file in [path, *path.rglob('*')]) / 1e9:.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        corpus = folder / f"corpus-{options.times}"
        if not corpus.exists():
            enlarge(options.data / "nl" / "corpus", corpus, options.times)
        first_copy = sorted(corpus.glob("0-*"))
        build(first_copy[:1], Path(temporary) / "warm.kb", options.jobs)  # Numba compiles once

        print("| times | words | names | thesaurus words | build | ratio | memory | KB | shards |")
        print("|---|---|---|---|---|---|---|---|---|")
        base = None
        for times, paths in ((1, first_copy), (options.times, [corpus])):
            output, shards = folder / f"{times}.kb", folder / f"{times}.kb.shards"
            shutil.rmtree(shards, ignore_errors=True)
            seconds, peak, counts = build(paths, output, options.jobs)
            base = base or seconds
            print(
                f"| {times} | {counts['words']} | {counts['names']} | {counts['thesaurus words']} "
                f"| {seconds:.0f} s | {seconds / base:.1f} | {peak / 1e9:.2f} GB "
                f"| {gigabytes(output)} | {gigabytes(shards)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
