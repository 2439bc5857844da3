"""The abbreviations that a document defines, by the method of Schwartz and Hearst (2003)."""

import re

from entailstore.extract.topics import is_illness
from entailstore.words.grammar import PREPOSITIONS
from entailstore.words.names import is_abbreviation

MAX_ABBREVIATIONS = 2000

_SHORT_FORM = re.compile(r"\(([^\W_][\w/-]{1,9})(?:[;,][^()]{0,60})?\)")


_PAIR = re.compile(r"(.*?)([a-z]+) and ([a-z]+ing)")


class Abbreviations:
    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def define(self, sentence: str) -> None:
        """Learn "peritoneal dialysis (PD)"."""
        if "(" not in sentence or len(self._known) >= MAX_ABBREVIATIONS:
            return
        for match in _SHORT_FORM.finditer(sentence):
            short = match[1]
            if is_abbreviation(short):
                short = short[:-1] if short.endswith("s") and short[-2].isupper() else short
                if long := _long_form(short, sentence[max(0, match.start() - 160) : match.start()]):
                    self._known[short] = long

    def spell_out(self, name: str) -> list[str]:
        """A name with its abbreviations in full: two names where one stands for a pair, as PONV does."""
        if not self._known or name.islower():
            return [name]
        known = self._known
        full = " ".join(known.get(word) or known.get(word.removesuffix("s")) or word for word in name.split())
        if " and " not in name and (pair := _PAIR.fullmatch(full)) and is_illness(pair[2]):
            return [pair[1] + pair[2], pair[1] + pair[3]]
        return [full]


def _long_form(short: str, before: str) -> str:
    letters = [letter for letter in short.lower() if letter.isalnum()]
    clause = re.split(r"[,;:()\[\]]", before)[-1]
    text = " ".join(clause.split()[-min(len(letters) + 5, 2 * len(letters)) :])
    lower = text.lower()
    if len(lower) != len(text):
        return ""
    initials = [match.start() for match in re.finditer(r"(?<![\w'’])(?!(?:of|and|the|for|in|to)\b)\w", lower)]
    if [lower[i] for i in initials[-len(letters) :]] == letters:
        return text[initials[-len(letters)] :]
    place = len(text)
    for index in range(len(letters) - 1, -1, -1):
        place = lower.rfind(letters[index], 0, place)
        while index == 0 and place > 0 and text[place - 1].isalnum():
            place = lower.rfind(letters[0], 0, place)
        if place < 0:
            return ""
    long = text[text.rfind(" ", 0, place) + 1 :]
    parts = long.lower().split()
    sound = (
        len(long) > len(short) + 2 and short not in long and not {"is", "was", "were", "are", "the", "a"} & set(parts)
    )
    return long if sound and parts[0] not in PREPOSITIONS and parts[0] != "and" else ""
