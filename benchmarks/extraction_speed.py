"""Words a second and peak memory of `entailstore extract`, beside textacy: whole processes, the same model.

    python benchmarks/extraction_speed.py DATA [--every 20] [--textacy-python PATH]

Both get two cores: on a larger machine, run this under `taskset -c 0,1`.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil

from entailstore.assets.spacy_model import fetch_spacy_model
from entailstore.corpus.files import find_files
from entailstore.corpus.read import read_documents

ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def write_sample(data: Path, every: int, path: Path) -> int:
    """Write every n-th document of the health corpus, and count their words."""
    words = 0
    with path.open("w", encoding="utf-8") as sample:
        for file in find_files(data / "corpora" / "health"):
            for document in islice(read_documents(file), 0, None, every):
                print(json.dumps({"title": document.title, "text": document.text}), file=sample)
                words += len(document.text.split())
    return words


def measure(command: list, output: Path) -> tuple[float, float, int]:
    """Seconds from start to exit; and, for all its processes together, CPU seconds and peak resident memory."""
    start, peak, cpu = time.perf_counter(), 0, {}
    with output.open("w") as file:
        process = psutil.Popen(command, stdout=file, env=os.environ | ONE_THREAD)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                parts = [process, *process.children(recursive=True)]
                peak = max(peak, sum(part.memory_info().rss for part in parts))
                cpu |= {part.pid: sum(part.cpu_times()[:2]) for part in parts}
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, sum(cpu.values()), peak


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("data", type=Path)
    options.add_argument("--every", type=int, default=20, help="take every n-th document")
    options.add_argument("--textacy-python", help="a Python that has textacy; without it, only entailstore runs")
    given = options.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        sample, output = Path(folder, "sample.jsonl"), Path(folder, "output.json")
        words = write_sample(given.data, given.every, sample)
        commands = {"entailstore": [Path(sys.executable).with_name("entailstore"), "extract", "--format", "json"]}
        if given.textacy_python:
            commands["textacy"] = [
                given.textacy_python,
                Path(__file__).with_name("textacy_peer.py"),
                fetch_spacy_model(),
            ]
        warm_up = Path(folder, "warm_up.jsonl")
        warm_up.write_text('{"text": "Tea calms the nerves."}\n')
        print(f"{words:,} words\n\n| tool | words a second | seconds | CPU seconds | peak MB | triples |")
        print("|---" * 6 + "|")
        for name, command in commands.items():
            measure([*command, warm_up], output)  # the first run ever downloads and compiles
            seconds, cpu, peak = measure([*command, sample], output)
            triples = len(json.loads(output.read_bytes()))
            figures = f"{words / seconds:,.0f} | {seconds:.1f} | {cpu:.1f} | {peak / 1e6:,.0f} | {triples:,}"
            print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
