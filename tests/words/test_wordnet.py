import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from entailstore.assets.cache import cache_folder
from entailstore.assets.maven import fetch_jars
from entailstore.errors import AssetError
from entailstore.words import lexicon, wordnet


def test_relations():
    assert "cut down" in wordnet.synonyms("reduce", "v")
    assert "decrease" in wordnet.antonyms("increase", "v")
    assert "sleep" in wordnet.related("snore", "v", "entailment")
    assert "die" in wordnet.related("kill", "v", "cause", senses=1)
    assert "prevention" in wordnet.related("prevent", "v", "derivation")
    assert "wolf" in wordnet.cohyponyms("dog", "n", senses=1)
    assert wordnet.hypernyms("migraine", "n")["headache"] == 1
    assert wordnet.synsets("zorin") == wordnet.synsets("\ud800") == ()


def test_general_senses_are_shallower_and_less_informative():
    change, reduce = wordnet.synsets("change", "v")[0], wordnet.synsets("reduce", "v")[0]
    assert change.depth < reduce.depth
    assert wordnet.information_content(change) < wordnet.information_content(reduce)


def test_two_first_runs_at_once_build_one_whole_dictionary(tmp_path):
    [jar] = fetch_jars("wordnet")
    copy = tmp_path / "a #1?" / jar.relative_to(cache_folder())
    copy.parent.mkdir(parents=True)
    shutil.copy(jar, copy)
    environment = os.environ | {"ENTAILSTORE_CACHE": str(tmp_path / "a #1?")}
    command = [sys.executable, "-c", "from entailstore.words.lemmas import noun_lemma; print(noun_lemma('mice'))"]
    runs = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [run.communicate()[0] for run in runs] == ["mouse\n"] * 2


def test_a_damaged_dictionary_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAILSTORE_CACHE", str(tmp_path))
    (tmp_path / lexicon.FILE_NAME).write_text("not a database")
    with ThreadPoolExecutor(1) as fresh_thread, pytest.raises(AssetError, match="Delete it"):
        fresh_thread.submit(lexicon.select, "SELECT * FROM senses").result()
