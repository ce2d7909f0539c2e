"""The latency of the JSON API: python benchmarks/http_latency.py QUESTIONS KB...

Starts `qa-lexsem serve` on each knowledge base and sends one request at a time over a kept connection. The
names, nouns and roles to look up are those of the questions.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

import qa_lexsem
from qa_lexsem.evaluation import read_questions

Request = tuple[str, str, str | None]
RERANKS = 30
PASSAGES = 100


def get(lookup: str, **query: object) -> Request:
    return "GET", f"/api/{lookup}?{urlencode(query)}", None


def post(lookup: str, **body: object) -> Request:
    return "POST", f"/api/{lookup}", json.dumps(body)


def workload(questions: Path, lex: qa_lexsem.Lexsem) -> dict[str, list[Request]]:
    asked = [lex.analyse(posed.text) for posed in read_questions(questions, lex.kb.language.code)]
    names = [each.focus for each in asked if each.type == "definition"]
    which = [each for each in asked if each.type == "which" and each.focus]
    roles = [each for each in asked if each.type == "function" and each.organisation]
    found = [
        {"text": answer.text, "score": answer.score, "context": answer.evidence[0].sentence}
        for each in which
        for answer in lex.answer(each.text).answers
        if answer.evidence
    ]
    reranks = {
        f"rerank, {n:,} candidates": [
            post("rerank", question=each.text, candidates=list(islice(cycle(found), n)))
            for each in which[:RERANKS]
        ]
        for n in (10, 100, 1_000)
    }
    return {
        "answer": [post("answer", question=each.text) for each in asked],
        **reranks,
        **{
            lookup: [get(lookup, name=name) for name in names]
            for lookup in ("entities", "define", "labels", "roles")
        },
        "members": [get("members", noun=each.focus) for each in which],
        **{
            lookup: [get(lookup, role=each.focus, organisation=each.organisation) for each in roles]
            for lookup in ("holders", "timeline")
        },
        "neighbours": [get("neighbours", word=each.focus) for each in which],
        "search": [get("search", query=each.text) for each in asked],
        "passage": [
            get("passage", sentence_id=n * lex.kb.passages.size // PASSAGES) for n in range(PASSAGES)
        ],
    }


@contextmanager
def served(kb: Path) -> Iterator[HTTPConnection]:
    command = [sys.executable, "-m", "qa_lexsem", "serve", str(kb), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            line = server.stderr.readline()
            port = re.search(r":(\d+)/", line) or sys.exit(line)
            with closing(HTTPConnection("127.0.0.1", int(port[1]), timeout=120)) as connection:
                yield connection
        finally:
            server.terminate()


def milliseconds(connection: HTTPConnection, request: Request) -> float:
    started = time.perf_counter()
    connection.request(*request, headers={"Content-Type": "application/json"})
    response = connection.getresponse()
    body = response.read()
    if response.status != 200:
        sys.exit(f"{request[1]}: {response.status} {body.decode()}")
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("kbs", type=Path, nargs="+")
    arguments = parser.parse_args()
    with qa_lexsem.load(arguments.kbs[0]) as lex:
        work = {name: each for name, each in workload(arguments.questions, lex).items() if each}
    rows = {name: [name, str(len(requests))] for name, requests in work.items()}
    for kb in arguments.kbs:
        with served(kb) as connection:
            for name, requests in work.items():
                milliseconds(connection, requests[-1])  # the first call imports what it needs
                median, slow = np.percentile([milliseconds(connection, each) for each in requests], [50, 95])
                rows[name].append(f"{median:.1f} / {slow:.1f}")
    header = ["request", "sent", *(f"{kb.name}: median / 95th percentile, ms" for kb in arguments.kbs)]
    for row in (header, ["---"] * len(header), *rows.values()):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
