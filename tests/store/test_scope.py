"""Which concepts a name covers."""


def table(path, *rows):
    path.write_text("document,subject,predicate,object,sentence\n" + "".join(",".join(row) + "\n" for row in rows))
    return path


def test_one_source_does_not_put_a_well_known_concept_under_another(store, tmp_path):
    facts = [("a", f"dust{n}x", "cause", "shock", f"Dust {n} causes shock.") for n in range(30)]
    others = [("a", "shock", "cause", "fainting", "Shock causes fainting."), ("a", "shock", "be", "crisis", "Once.")]
    store.load(table(tmp_path / "a.csv", *facts, *others))
    assert store.ask("what causes crisis?") == []
    assert [answer.answer for answer in store.ask("what causes fainting?", kind="crisis")] == ["shock"]
    store.load(table(tmp_path / "b.csv", ("b", "shock", "be", "crisis", "Twice.")))
    assert store.ask("what causes crisis?").total == 30


def test_a_question_with_no_predicate_keeps_to_its_concept(store, corpus):
    store.load(
        corpus(a="Pain disturbs sleep. Severe pain causes fainting. Zorinitis is a pain. Zorinitis causes fever.")
    )
    assert {answer.answer for answer in store.ask("what does pain do?")} == {"disturb sleep", "cause fainting"}
