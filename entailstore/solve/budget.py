"""How long a search may run: until a deadline, for an amount of work, or whichever ends first."""

import math
import time

SECOND = 1e9
"""The work that one core does in about a second. Kernels count their own steps, so work is the same on every run."""


class Budget:
    def __init__(self, seconds: float, work: float, parent: "Budget | None" = None) -> None:
        self._start, self._seconds = time.perf_counter(), seconds
        self._parent, self._work = parent, work
        self.spent = 0.0

    def spend(self, work: float) -> None:
        self.spent += work
        if self._parent:
            self._parent.spend(work)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._start + self._seconds - time.perf_counter())

    @property
    def work_left(self) -> float:
        return max(0.0, self._work - self.spent)

    @property
    def left(self) -> float:
        """About how much work still fits; zero when the budget has ended."""
        return min(self.work_left, self.seconds_left * SECOND)

    @property
    def progress(self) -> float:
        """From 0 at the start to 1 at the end."""
        if not self.left:
            return 1.0
        return max(self.spent / self._work, (time.perf_counter() - self._start) / self._seconds)

    def share(self, fraction: float, most: float = math.inf) -> "Budget":
        """A fraction of what is left, and at most `most` work. What it spends is spent here too."""
        return Budget(self.seconds_left * fraction, min(self.work_left * fraction, most), self)
