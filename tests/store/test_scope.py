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


def test_a_question_may_use_an_abbreviation_that_a_document_defines(store, corpus):
    store.load(
        corpus(
            a="Travel causes deep vein thrombosis (DVT).",
            b="Peritoneal dialysis (PD) is common. PD causes cramps.",
            c="Panic disorder (PD) is rare. PD causes dread.",
        )
    )
    assert [(answer.answer, answer.narrower) for answer in store.ask("what causes DVT?")] == [("travel", False)]
    assert store.tree("dvt").focus == "deep vein thrombosis"
    assert store.explain("travel causes DVT").chains
    assert store.ask("what does PD cause?").suggestions == ["panic disorder", "peritoneal dialysis"]
    store.load(corpus("more.jsonl", d="Surgery causes DVT."))
    assert {answer.answer for answer in store.ask("what causes DVT?")} == {"travel", "surgery"}
    assert {answer.answer for answer in store.ask("what causes deep vein thrombosis?")} == {"travel"}
