# entailstore on the official Neo4j image. docs/admin.md has the commands.
name: entailstore

x-image: &image
  image: entailstore
  build:
    context: ..
    dockerfile: docker/Dockerfile

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to eight characters or more}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 768m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 3s
      retries: 40

  entailstore:
    <<: *image
    profiles: [command]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
    volumes:
      - store:/store
      - ${CORPUS:-../entailstore/sample}:/corpus:ro
    depends_on:
      neo4j:
        condition: service_healthy

  # A Dask scheduler runs any code that it is sent, so its port stays inside the Compose network.
  scheduler:
    <<: *image
    profiles: [cluster]
    entrypoint: [dask, scheduler, --no-dashboard]

  worker:
    <<: *image
    profiles: [cluster]
    entrypoint: [dask, worker, "tcp://scheduler:8786", --nworkers=1, --nthreads=1, --no-dashboard]
    depends_on: [scheduler]
    deploy:
      replicas: 2

volumes:
  graph:
  store:
