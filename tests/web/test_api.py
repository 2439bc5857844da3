import csv
import io
import json
import re
import signal
import subprocess
import sys
from xml.etree import ElementTree

import httpx
import pytest

from entailstore.store.queries import named_queries

QUESTION = "what affects nausea?"


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("ask", QUESTION),
        ("tree", "nausea"),
        ("explain", "ginger affects nausea"),
        ("foci", None),
        ("status", None),
    ],
)
def test_a_route_returns_what_its_command_prints(client, cli, command, text):
    printed = json.loads(cli(command, *filter(None, [text]), "--format", "json").stdout)
    assert printed
    assert client.get(f"/api/{command}", params={"q": text} if text else {}).json() == printed


@pytest.mark.parametrize(
    ("route", "parameters", "size"),
    [
        ("ask", {"q": QUESTION}, "limit"),
        ("tree", {"q": "nausea"}, "limit"),
        ("explain", {"q": "ginger reduces nausea"}, "limit"),
        ("foci", {}, "limit"),
        ("queries/stated", {"focus": "nausea"}, "page_size"),
    ],
)
def test_following_the_links_gives_the_whole_list(client, route, parameters, size):
    whole = client.get(f"/api/{route}", params=parameters)
    assert "next" not in whole.links
    pages = [client.get(f"/api/{route}", params=parameters | {size: 1})]
    while "next" in pages[-1].links:
        pages.append(client.get(pages[-1].links["next"]["url"]))
    assert len(pages) > 1
    assert [row for page in pages for row in page.json()] == whole.json()


def test_headers_say_how_a_question_was_read_and_cut(client):
    headers = client.get("/api/ask", params={"q": QUESTION, "limit": 2}).headers
    assert headers["X-Total-Count"] == "5"
    assert json.loads(headers["X-Asked"]) == {"focus": "nausea", "predicate": "affect", "slot": "subject"}
    assert "2 of 5" in json.loads(headers["X-Notes"])[0]


def test_an_unknown_concept_is_no_answer_with_suggestions(client):
    reply = client.get("/api/ask", params={"q": "what affects nauseя?"})
    assert (reply.status_code, reply.json()) == (200, [])
    assert json.loads(reply.headers["X-Suggestions"]) == ["nausea"]


def test_a_claim_is_checked(client):
    claim = {"q": "Ginger reduces nausea."}
    assert client.get("/api/verify", params=claim).json()["verdict"] == "mixed"
    lines = csv.DictReader(io.StringIO(client.get("/api/verify", params=claim | {"format": "csv"}).text))
    assert {"supporting", "contradicting"} <= {line["side"] for line in lines}


def test_csv_is_a_download_with_no_formula(client):
    fact = {"subject": "travel", "predicate": "affect", "object": "nausea"}
    reply = client.get("/api/evidence", params=fact | {"format": "csv"})
    assert reply.headers["Content-Disposition"] == 'attachment; filename="evidence.csv"'
    assert [line["document"] for line in csv.DictReader(io.StringIO(reply.text))] == ["'=d3"]


def test_pictures_come_from_the_command_and_the_api(client, cli):
    svg = cli("tree", "nausea", "--format", "svg").stdout
    assert "X reduce nausea" in "".join(ElementTree.fromstring(svg).itertext())
    assert client.get("/api/picture", params={"q": "nausea"}).text == svg


def test_every_listed_query_runs_on_its_example(client, filled):
    listed = client.get("/api/queries").json()
    assert "inferred" in [query["name"] for query in listed]
    for name, example in ((query["name"], query["example"]) for query in listed):
        given = {key: value if isinstance(value, str) else json.dumps(value) for key, value in example.items()}
        assert client.get(f"/api/queries/{name}", params=given).json() == filled.query(name, example)
        assert client.get(f"/api/queries/{name}/cypher", params=given).text == named_queries()[name].script(example)


def test_a_name_that_looks_like_a_number_stays_a_name(client):
    assert ':param {focus: "1984"}' in client.get("/api/queries/roots/cypher?focus=1984").text


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("ask", 422, "q: Field required"),
        ("ask?q=" + "a" * 501, 422, "at most 500"),
        ("ask?q=nausea&min_confidence=nan", 422, "min_confidence"),
        ("ask?q=nausea&offset=-1", 422, "offset"),
        ("ask?q=%3F", 400, "what affects nausea"),
        ("tree?q=nausae", 404, "Did you mean: nausea"),
        ("explain?q=nausea", 400, "both ends"),
        ("foci?limit=99999999999999999999", 422, "limit"),
        ("queries/MATCH (n) RETURN n", 404, "raw Cypher"),
        ("queries/store.state", 404, "no query named"),
        ("queries/claim_sentences?search=a", 400, "/api/verify"),
        ("queries/inferred?focus=nausea", 400, "needs predicate"),
        ("queries/foci?limit=10001", 400, "10,000"),
        ("queries/foci?limit=true", 400, "whole number"),
        ("queries/foci?timeout=999", 400, "no parameter 'timeout'"),
        ("queries/scope?focus=[1]", 400, "Give text"),
        ("queries/scope?focus=" + "[" * 3000, 400, "Give text"),
        ("queries/scope?focus=" + json.dumps(["a"] * 501), 400, "at most 500"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_is_told_its_cause(client, address, status, words):
    reply = client.get(f"/api/{address}")
    assert (reply.status_code, words in reply.json()["detail"]) == (status, True), reply.text


def test_openapi_describes_each_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {f"/api/{name}" for name in ("ask", "tree", "explain", "foci", "status", "verify", "queries")} <= set(paths)
    assert all(list(methods) == ["get"] and methods["get"]["description"] for methods in paths.values())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_the_command_serves_until_it_is_interrupted(filled, cli):
    command = [sys.executable, "-m", "entailstore", "serve", "--port", "0", "--home", filled.home]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found for line in process.stderr if (found := re.search(r"http://127.0.0.1:(\d+)", line)))
            assert httpx.get(f"{address[0]}/api/status", timeout=60, trust_env=False).json() == filled.status()
            assert "--port" in cli("serve", "--port", address[1], code=1).stderr
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0
