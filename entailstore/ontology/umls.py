"""The UMLS Metathesaurus in Rich Release Format: names, the is-a hierarchy, semantic types and merged concepts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from entailstore.corpus.files import checked, reading, text_lines
from entailstore.errors import InputError
from entailstore.ontology.vocabulary import Claim, Source

_LANGUAGES = {"en": "ENG", "fr": "FRE", "de": "GER", "es": "SPA", "it": "ITA", "nl": "DUT", "pt": "POR"}
_SUPPRESSED = ("O", "E", "Y")


def umls_claims(source: Source) -> Iterator[Claim]:
    source.name, source.title = "umls", "UMLS Metathesaurus"
    folder = source.path if source.path.is_dir() else source.path.parent
    folder = folder / "META" if (folder / "META").is_dir() else folder
    is_names = source.path.is_file() and not source.path.name.upper().startswith(("MRREL", "MRSTY", "MRCUI"))
    if not (names := source.path if is_names else _file(folder, "MRCONSO")):
        raise InputError(f"There is no MRCONSO.RRF in {folder}. Name the META folder of a UMLS release.")
    language = _LANGUAGES.get(source.language.lower(), source.language.upper())
    last = ""
    for row in _rows(source, names, 18):
        if row[1] == language and row[16] not in _SUPPRESSED:
            if (term := f"UMLS:{row[0]}") != last:
                yield (last := term), "term", ""
            yield term, "label" if (row[2], row[4], row[6]) == ("P", "PF", "Y") else "exact", row[14]

    # REL is what the second concept is to the first. Parts, ingredients and loosely "broader" ones are no kinds.
    for row in _rows(source, _file(folder, "MRREL"), 16):
        relation, attribute, first, second = row[3], row[7], f"UMLS:{row[0]}", f"UMLS:{row[4]}"
        is_a = attribute in ("isa", "inverse_isa") or (not attribute and relation in ("PAR", "CHD"))
        if is_a and relation in ("PAR", "RB", "CHD", "RN") and row[14] not in _SUPPRESSED:
            yield (first, "broader", second) if relation in ("PAR", "RB") else (second, "broader", first)
    types = {}
    for row in _rows(source, _file(folder, "MRSTY"), 6):
        types[f"STY:{row[1]}"] = row[2], row[3]
        yield f"UMLS:{row[0]}", "broader", f"STY:{row[1]}"
    for term, (number, label) in types.items():
        yield from ((term, "term", ""), (term, "label", label))
        above = [(len(n), other) for other, (n, _) in types.items() if number.startswith(f"{n}.")]
        if above:
            yield term, "broader", max(above)[1]
    for row in _rows(source, _file(folder, "MRCUI"), 7):
        if row[2] == "SY":
            yield f"UMLS:{row[5]}", "id", f"UMLS:{row[0]}"


def _file(folder: Path, table: str) -> Path | None:
    return next((file for file in folder.iterdir() if file.name.upper() in (f"{table}.RRF", f"{table}.RRF.GZ")), None)


def _rows(source: Source, path: Path | None, width: int) -> Iterator[list[str]]:
    if path is None:
        return
    with reading(path):
        for number, line in enumerate(text_lines(path, source.encoding), 1):
            row = checked(line, path, number).rstrip("\n").split("|")
            if len(row) == width + 1 or (len(row) == width and row[-1]):
                yield row
            elif line.strip():
                cause = f"{len(row) - 1} fields where this table has {width}"
                raise replace(source, path=path).refusal(number, cause, "Get a whole copy")
