"""The running text of an HTML page."""

from pathlib import Path

import lxml.html
from lxml import etree

from entailstore.corpus.files import read_whole
from entailstore.corpus.layout import Markup, joined
from entailstore.errors import InputError
from entailstore.model import Document

HTML = Markup.of(
    skipped="head script style noscript template svg math nav footer button select textarea iframe del s strike",
    blocks="p div section article main aside header blockquote pre ul ol dl dt dd table tr td th caption figure "
    "figcaption address details summary hr form fieldset center body",
)


def read_html(path: Path, encoding: str | None) -> Document:
    """The page's `main` element if it has one, else its body, without navigation, scripts and struck-out text."""
    from bs4.dammit import UnicodeDammit

    source = UnicodeDammit(read_whole(path).read(), user_encodings=[encoding] if encoding else [], is_html=True)
    parser = lxml.html.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring((source.unicode_markup or "").encode() or b" ", parser)
    if root is None:
        return Document(path.name, str(path), "")
    if fatal := parser.error_log.filter_from_fatals():
        raise InputError(f"{path}, line {fatal[0].line}: {fatal[0].message.strip()}. Save the page as text.")
    main = root.findall(".//main") or [root]
    title = " ".join((root.findtext(".//title") or "").split()) or HTML.text(root.find(".//h1"))
    canonical = root.find(".//link[@rel='canonical']")
    text = joined(block for part in main for block in HTML.render(part))
    return Document(path.name, str(path), text, title, "" if canonical is None else canonical.get("href", ""))
