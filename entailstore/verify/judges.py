"""Choose a judge by name, and judge one pair."""

import os
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from entailstore.errors import AssetError, InputError
from entailstore.verify.verdict import Judge, Verdict, check_pair

JudgeChoice = Judge | str | os.PathLike[str] | None
JUDGE_VARIABLE = "ENTAILSTORE_JUDGE"


def verify(text: str, hypothesis: str, *, judge: JudgeChoice = None) -> Verdict:
    """Whether `text` entails `hypothesis`, contradicts it or is neutral. `judge` is as for `get_judge`."""
    check_pair(text, hypothesis)
    return get_judge(judge).judge([(text, hypothesis)])[0]


def get_judge(judge: JudgeChoice = None, *, as_published: bool = False) -> Judge:
    """The judge "light", "nli" or "nli:MODEL", the kernel in a file from `rte train`, or the object given.

    The default is `ENTAILSTORE_JUDGE`, else "nli" where that extra is installed, else "light". Models load once.
    A kernel is kept from taking a negated sentence for its claim, unless it is wanted `as_published`.
    """
    chosen = _choose(judge)
    if as_published or not chosen.name.startswith("kernel:"):
        return chosen
    from entailstore.verify.negation import Guarded

    return chosen if isinstance(chosen, Guarded) else Guarded(chosen, reads_negation=False)


def _choose(judge: JudgeChoice) -> Judge:
    if judge is None:
        judge = os.environ.get(JUDGE_VARIABLE) or ("nli" if has_nli() else "light")
    if not isinstance(judge, str | os.PathLike):
        if not hasattr(judge, "judge"):
            raise InputError(f"{judge!r} is no judge. Give 'light', 'nli', or the path of a model from `rte train`.")
        return judge
    if judge == "light":
        return _light()
    kind, _, model = str(judge).partition(":")
    if kind == "nli":
        return _nli(model)
    path = Path(judge).expanduser()
    if not os.path.isfile(path):  # noqa: PTH113, as Path.is_file raises on a name that is too long
        raise InputError(
            f"There is no judge {str(judge)!r}. Choose light, nli, nli:MODEL for a model on the Hugging Face hub or in "
            "a folder, or the file that `entailstore rte train` wrote."
        )
    return _kernel(path.resolve(), path.stat().st_mtime_ns)


def has_nli() -> bool:
    """Whether the `nli` extra is installed."""
    return bool(find_spec("torch") and find_spec("transformers"))


def _light() -> Judge:
    from entailstore.verify.light import LightJudge

    return LightJudge()


@lru_cache(2)
def _nli(model: str) -> Judge:
    if not has_nli():
        raise AssetError(
            "The NLI judge needs torch: run `pip install '.[nli]'` in the checkout, or choose the judge 'light'."
        )
    from entailstore.verify.negation import Guarded
    from entailstore.verify.nli import DEFAULT_MODEL, NliJudge

    return Guarded(NliJudge(model or DEFAULT_MODEL), reads_negation=True)


@lru_cache(2)
def _kernel(path: Path, modified: int) -> Judge:
    from entailstore.verify.svm import KernelModel

    return KernelModel.load(path)
