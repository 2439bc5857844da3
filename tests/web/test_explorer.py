"""The explorer in real Chromium."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on PATH")
expect.set_options(timeout=30_000)

HARMLESS = r"Failed to load resource|\[DOM\]"
VIEWS = [
    "/",
    "/concept?q=nausea",
    "/graph?q=nausea",
    "/ask?q=what+affects+nausea%3F",
    "/explain?q=ginger+affects+nausea",
    "/verify?q=Ginger+reduces+nausea.",
]


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "CI needs Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, client):
    """A page that fails its test on a script error, a breach of the policy, or a request to another host."""
    faults = []
    with browser.new_context(base_url=str(client.base_url)) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: re.match(HARMLESS, message.text) or faults.append(message.text))
        page.on("request", lambda request: "http://127.0.0.1:" in request.url or faults.append(request.url))
        yield page
    assert faults == []


def answer(page, name):
    return page.locator("details.answer", has=page.locator("summary .name b", has_text=name))


def test_from_the_search_box_to_a_sentence_by_keyboard(page):
    page.goto("/")
    expect(page.locator(".counts")).to_contain_text("documents8")
    page.keyboard.press("/")
    page.keyboard.type("nau")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("nausea")
    page.get_by_role("treeitem", name="X affect nausea").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".panel h2")).to_have_text("X reduce nausea")
    answer(page, "ginger").locator("summary").press("Enter")
    expect(page.locator(".stated .quote mark")).to_have_text(["Ginger", "reduce", "nausea"])
    page.reload()
    expect(page.locator(".panel h2")).to_have_text("X reduce nausea")
    page.go_back()
    expect(page.locator(".counts")).to_be_visible()


def test_answers_are_marked_and_grouped_by_kind(page):
    page.goto("/concept?q=nausea&at=X+affect+nausea")
    for name, mark in (("travel", "stated"), ("ginger", "inferred"), ("mint", "hedged")):
        expect(answer(page, name).locator(".badge")).to_have_text([f"{mark}1"])
    expect(page.locator(".kind")).to_contain_text(re.compile("drug2.*lorazepam.*nabilone", re.IGNORECASE))
    page.get_by_role("treeitem", name="X reduce nausea").click()
    expect(answer(page, "ginger").locator(".badge")).to_have_text(["stated1", "contradicted1"])


def test_a_question_is_completed_and_corpus_text_stays_text(page):
    page.goto("/")
    page.get_by_role("combobox").fill("what reduces nau")
    page.get_by_role("option").click()
    for name in ("ginger", "mint"):
        answer(page, name).locator("summary").click()
    expect(answer(page, "mint").locator("blockquote")).to_contain_text("<img src=x onerror=")
    expect(page.locator(".quote")).to_have_count(3)
    assert page.locator("main img").count() == 0
    assert [link.get_attribute("href") for link in page.locator(".quote a").all()] == ["https://example.org/ginger"]


def test_a_misspelt_concept_leads_to_the_right_one(page):
    page.goto("/concept?q=nausae")
    page.get_by_role("link", name="nausea", exact=True).click()
    expect(page.get_by_role("tree")).to_be_visible()


def test_the_graph_of_a_thousand_meanings_unfolds_to_the_one_sought(page):
    def meaning(n):
        rows = [{"answer": f"a{n}", "label": f"a{n}", "predicate": f"v{n}", "stance": "affirmed", "documents": 1}]
        return {"meaning": f"X v{n} pain", "parents": [f"X v{n // 30} pain"] * bool(n), "synonyms": [], "answers": rows}

    concept = {"focus": "pain", "label": "pain", "narrower": [], "meanings": list(map(meaning, range(1_000)))}
    page.route("**/api/concept?*", lambda route: route.fulfill(json=concept))
    page.goto("/graph?q=pain")
    expect(page.locator(".side footer")).to_contain_text("14 of 1,000")
    page.get_by_label("Find a wording").fill("v999")
    page.keyboard.press("Enter")
    expect(page.locator(".panel h2")).to_have_text("X v999 pain")
    page.get_by_role("button", name="X v33 pain").click()
    expect(page.locator(".panel h2")).to_have_text("X v33 pain")
    page.locator(".canvas").click()  # the chosen node is in the middle, and a click unfolds it
    expect(page.locator(".side footer")).to_contain_text("24 of 1,000")
    page.get_by_role("link", name="Hierarchy").click()
    expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_name("X v33 pain, 11 answers")


def test_a_claim_is_checked(page):
    page.goto("/verify")
    page.get_by_label("Claim").fill("Ginger reduces nausea.")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict h2")).to_have_text("Mixed evidence")
    expect(page.locator(".negated blockquote")).to_have_text("Ginger does not reduce nausea.")


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_fits_a_phone_and_gives_its_csv_and_working_cypher(page, filled, view):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(view)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "nausea" in download.value.path().read_text(encoding="utf-8")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Cypher").click()
    parameters, _, query = page.locator("dialog pre").first.inner_text().partition(";\n")
    (row,) = filled.query(f"RETURN {parameters.removeprefix(':param')} AS given")
    assert filled.query(query, row["given"])


def test_the_api_reference_lists_the_routes(page):
    page.goto("/docs")
    expect(page.locator(".route").first).to_contain_text("GET /api/ask")


def test_the_page_recovers_from_a_503(page):
    page.route("**/api/status", lambda route: route.fulfill(status=503, json={"detail": "It is down."}), times=1)
    page.goto("/")
    expect(page.locator(".blank")).to_contain_text("It is down.")
    expect(page.locator(".counts")).to_be_visible()


def test_the_token_is_asked_for_once(page, filled, serving):
    with serving(filled, token="a-token-for-these-tests") as client:
        page.goto(f"{client.base_url}/concept?q=nausea")
        page.get_by_label("Token").fill("a-token-for-these-tests")
        page.keyboard.press("Enter")
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        assert download.value.suggested_filename == "tree-nausea.csv"
