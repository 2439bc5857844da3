"""Each way of reading a store, through each interface: the median milliseconds over some concepts.

    python benchmarks/interfaces.py HOME CONCEPT...

Run it from an installed wheel: an editable install with no cached bytecode starts more slowly.
"""

import argparse
import statistics
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import neo4j
from http_api import get, serving

from entailstore import EntailStore
from entailstore.store.queries import cypher

PROGRAM = Path(sys.executable).with_name("entailstore")


def median(calls):
    """The first call warms up."""
    times = []
    for call in (calls[0], *calls):
        started = time.perf_counter()
        call()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[1:])


def run(*line):
    subprocess.run(list(map(str, line)), check=True, capture_output=True)


def fetch(port, route, text):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        status, body, _ = get(connection, route, **({"q": text} if text else {}))
    assert status == 200, body


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("concepts", nargs="+")
    home, concepts = vars(parser.parse_args()).values()
    with EntailStore(home) as store, serving(home) as port:
        statements = [f"{store.ask(f'what affects {name}?', limit=1)[0].label} affects {name}" for name in concepts]
        inferred = [("inferred", {"focus": name, "predicate": "affect", "slot": "subject"}) for name in concepts]
        rows = [  # the title, the command, its inputs, and the named query that is nearest to it
            ("ask", "ask", [f"what affects {name}?" for name in concepts], inferred),
            ("ask, in a new wording", "ask", [f"what gets rid of {name}?" for name in concepts], None),
            ("tree", "tree", concepts, [("hierarchy", {"focus": name}) for name in concepts]),
            ("explain", "explain", statements, None),
            ("verify", "verify", statements, None),
            ("foci", "foci", [""] * 5, [("foci", {"limit": 30})] * 5),
            ("status", "status", [""] * 5, None),
        ]
        address = store.database.target.address
        print("| ms | CLI | Python | HTTP | Cypher |\n" + "|---" * 5 + "|")
        with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
            for title, name, texts, queries in rows:
                method = partial(store.ask, limit=30) if name == "ask" else getattr(store, name)
                columns = (
                    [partial(run, PROGRAM, name, *filter(None, [text]), "--home", home) for text in texts],
                    [partial(method, *filter(None, [text])) for text in texts],
                    [partial(fetch, port, name, text) for text in texts],
                    [partial(driver.execute_query, cypher(query), given) for query, given in queries or ()],
                )
                print("|", title, *(f"| {median(calls):,.0f}" if calls else "|" for calls in columns), "|", flush=True)
    for line in ([sys.executable, "-c", "import neo4j"], [PROGRAM, "--help"]):
        print(f"{line[-1]}: {median([partial(run, *line)] * 9):.0f} ms")


if __name__ == "__main__":
    main()
