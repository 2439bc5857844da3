"""OAK loading an ontology and annotating names. Run by ontology.py with a Python that has oaklib."""

import json
import sys
import time

started = time.perf_counter()
from oaklib import get_adapter  # noqa: E402

ontology, names_file = sys.argv[1:]
with open(names_file, encoding="utf-8") as file:  # noqa: PTH123
    names = json.load(file)
imported, cpu = time.perf_counter(), time.process_time()
adapter = get_adapter(f"simpleobo:{ontology}")  # the pronto adapter refuses this release of DOID
list(adapter.annotate_text("asthma"))  # builds the lexical index
loaded = time.perf_counter()
# With matches_whole_text, OAK scans the ontology twice for each name, which is far slower than this.
found = sum(any([match.matches_whole_text for match in adapter.annotate_text(name)]) for name in names)  # noqa: C419
done = time.perf_counter()
figures = {"seconds": done - imported, "cpu": time.process_time() - cpu, "loading": loaded - imported}
print(json.dumps(figures | {"python_imports": imported - started, "concepts": found}))
