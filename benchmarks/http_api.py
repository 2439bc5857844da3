"""The latency of /api/ask for one client, and the errors that many clients see, perhaps during a load.

    python benchmarks/http_api.py HOME [--clients 20] [--seconds 60] [--load DATA/corpora/general/sotu.jsonl.gz]

HOME is a store of the health corpus. `--load` changes it: the file is loaded while the clients ask, and they go on
until that ends. Afterwards the file's documents are removed, so give one that the store does not hold.
"""

import argparse
import contextlib
import json
import math
import random
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlencode

QUESTIONS = 200
FOCI = 3_000
WORDINGS = (
    "what affects {}?",
    "what causes {}?",
    "what does {} do?",
    "what reduces {}?",
    "what is associated with {}?",
    "what does {} cause?",
    "X help with {}",
    "what is {}?",
    "what gets rid of {}?",
    "does exercise affect {}?",
)


def command(home, *arguments):
    return [sys.executable, "-m", "entailstore", *map(str, arguments), "--home", str(home)]


@contextlib.contextmanager
def serving(home):
    """The port of a new `entailstore serve`."""
    with subprocess.Popen(command(home, "serve", "--port", 0), stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                if found := re.search(r"http://127.0.0.1:(\d+)", line):
                    break
                print(line, end="", file=sys.stderr)
            else:
                sys.exit("The server did not start.")
            threading.Thread(target=sys.stderr.writelines, args=(server.stderr,), daemon=True).start()
            yield int(found[1])
        finally:
            server.terminate()
            server.wait()


def get(connection, route, **parameters):
    """The status, or the name of the exception; the body; and the seconds until its last byte."""
    started = time.perf_counter()
    try:
        connection.request("GET", f"/api/{route}?{urlencode(parameters)}")
        reply = connection.getresponse()
        status, body = reply.status, reply.read()
    except (OSError, HTTPException) as error:
        connection.close()
        status, body = type(error).__name__, b""
    return status, body, time.perf_counter() - started


def questions(connection):
    """Questions to warm up with, and others to time: the written ones, and ten wordings over large and small foci."""
    foci = [row["focus"] for row in json.loads(get(connection, "foci", limit=FOCI)[1])]
    draw, wordings = random.Random(0), cycle(WORDINGS)
    found = dict.fromkeys(Path(__file__).with_name("questions.txt").read_text().splitlines())
    for _ in range(10 * QUESTIONS):  # each tenfold range of ranks is as likely as any other
        found[next(wordings).format(foci[int(len(foci) ** draw.random()) - 1])] = None
    return list(found)[QUESTIONS : QUESTIONS + 50], list(found)[:QUESTIONS]


def report(title, results):
    times = sorted(1000 * seconds for *_, seconds in results)
    median, p90, p99 = (times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.9, 0.99))
    errors = Counter(status for status, *_ in results if status != 200)
    print(
        f"{title}: {len(times):,} requests, {errors.total()} errors {dict(errors) or ''}\n"
        f"  ms: median {median:.0f}, 90th percentile {p90:.0f}, 99th {p99:.0f}, longest {times[-1]:.0f}",
        flush=True,
    )


def crowd(port, asked, clients, going):
    def client(number):
        connection, results = HTTPConnection("127.0.0.1", port, timeout=120), []
        for question in islice(cycle(asked), number * len(asked) // clients, None):
            if not going():
                return results
            status, _, seconds = get(connection, "ask", q=question)
            results.append((status, seconds))

    with ThreadPoolExecutor(clients) as pool:
        return [result for results in pool.map(client, range(clients)) for result in results]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("--clients", type=int, default=20, help="0 leaves out the run with many clients")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--load", type=Path, help="a file to load during the run with many clients")
    arguments = parser.parse_args()
    with serving(arguments.home) as port:
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        warming, asked = questions(connection)
        for question in warming:
            get(connection, "ask", q=question)
        results = {question: get(connection, "ask", q=question) for question in asked}
        report("one client", results.values())
        print(f"  with an answer: {sum(len(body) > 2 for _, body, _ in results.values())}")
        for question in sorted(results, key=lambda question: -results[question][2])[:5]:
            print(f"  {1000 * results[question][2]:.0f} ms, {len(results[question][1]) // 1000} kB: {question}")
        if not arguments.clients:
            return

        load = arguments.load and subprocess.Popen(command(arguments.home, "load", arguments.load))
        started = time.monotonic()

        def going():
            return time.monotonic() - started < arguments.seconds or (load and load.poll() is None)

        results = crowd(port, asked, arguments.clients, going)
        during = f", with a load that exited {load.returncode}" if load else ""
        report(f"{arguments.clients} clients for {time.monotonic() - started:.0f} s{during}", results)
    if load:
        subprocess.run(command(arguments.home, "remove", "--source", arguments.load), check=True)


if __name__ == "__main__":
    main()
