# Build from the repository's root: docker build -f docker/Dockerfile -t entailstore .
FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE NOTICE /source/
COPY cypher /source/cypher
COPY entailstore /source/entailstore
RUN pip install --no-cache-dir "/source[cluster]" && rm -r /source

RUN useradd --create-home entailstore && install -d -o entailstore /store
USER entailstore
ENV ENTAILSTORE_HOME=/store

# Fetch the models and compile the kernels now, so that containers start quickly and need no network.
RUN python -c "import entailstore as e; e.extract('Mulch reduces erosion.'); e.learn_graph('erosion', ['X reduce erosion', 'X affect erosion']); import entailstore.solve.search"

ENTRYPOINT ["entailstore"]
CMD ["--help"]
