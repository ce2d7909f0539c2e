"""The record of a finished build, by which the next one sees that it has nothing to do.

As in make and git, files count as unchanged while their size and times are.
"""

import json
from dataclasses import asdict, replace
from pathlib import Path

from qa_lexsem.building import keys
from qa_lexsem.building.choices import Choices
from qa_lexsem.building.shards import ShardFolder
from qa_lexsem.building.summary import Summary
from qa_lexsem.corpus import Reader


class Receipt:
    def __init__(self, folder: ShardFolder, reader: Reader, choices: Choices) -> None:
        self._folder = folder
        self._inputs = None
        # Python objects and installed lexicons have no times to go by.
        if reader.files is not None and (choices.wordnet_key or not choices.wordnet_source):
            files = [(file.path, file.name, keys.file_version(file.status)) for file in reader.files]
            settings = (
                choices.lang,
                choices.method,
                choices.thesaurus,
                choices.wordnet_key,
                reader.account.skip_bad,
            )
            has_wordnet = bool(choices.wordnet_source or choices.predecessor.zipped_wordnet)
            self._inputs = keys.build_key(files, reader.account.ignored, settings, has_wordnet)

    def earlier_summary(self, path: Path) -> Summary | None:
        """That of the last build, if it had these inputs and its outputs are as it left them."""
        try:
            stored = json.loads(self._folder.receipt.read_bytes())
            if stored["inputs"] != self._inputs or stored["outputs"] != self._outputs():
                return None
        except OSError, ValueError:
            return None
        summary = Summary(**stored["summary"])
        return replace(summary, path=path, reused=summary.shards, parsed=0)

    def write(self, summary: Summary) -> None:
        if self._inputs:
            stored = {"inputs": self._inputs, "outputs": self._outputs(), "summary": asdict(summary)}
            self._folder.write(self._folder.receipt, json.dumps(stored, default=str).encode())

    def _outputs(self) -> str:
        paths = [self._folder.output, *sorted(self._folder.path.glob("*/*"))]
        return keys.digest(repr(keys.file_version(path.stat())).encode() for path in paths)
