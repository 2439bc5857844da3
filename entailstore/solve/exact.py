"""Close the last gap with HiGHS: the LP first, then integers, adding violated conflicts as they turn up."""

import math

import highspy
import numpy as np

from entailstore.solve.budget import SECOND, Budget
from entailstore.solve.conflicts import Conflicts
from entailstore.solve.local import LocalSearch
from entailstore.solve.problem import Weights

OPTIMAL = highspy.HighsModelStatus.kOptimal
NODE_WORK, ITERATION_WORK = 2_000, 30
"""The work, for each row of the model, of a branching node and of a simplex iteration."""
CUT_ROWS = 3_000
"""The largest integer program for one second. HiGHS can't be stopped within a round of cuts, which on these models
takes time about cubic in the rows: half a minute for 20,000."""


class Model:
    """Pay for one pair of every conflict, as cheaply as can be. Uses up `conflicts`."""

    def __init__(self, search: LocalSearch, conflicts: Conflicts) -> None:
        self.search, self.conflicts = search, conflicts
        self.lower, room = conflicts.lower_bound()
        # Paying for any other pair would by itself cost more than the graph at hand, so those get no variable.
        self.open = room <= search.cost * (1 + 1e-9) - self.lower
        # HiGHS's tolerances are absolute. A power of two keeps whole weights whole.
        self.unit = 2.0 ** (math.frexp(search.cost)[1] - 12)
        self.pairs = np.empty(0, dtype=np.int32)
        self.columns = np.full(len(room), -1, dtype=np.int32)
        self.integer = False
        self.highs = highspy.Highs()
        self._set(output_flag=False, mip_rel_gap=0.0, mip_heuristic_effort=0.0)
        for heuristic in ("feasibility_jump", "rins", "rens", "root_reduced_cost"):  # the local search does better
            self._set(**{f"mip_heuristic_run_{heuristic}": False})

    def _set(self, **options: float) -> None:
        for name, value in options.items():
            self.highs.setOptionValue(name, value)

    def step(self, budget: Budget) -> bool:
        """Solve once, raise `lower` and offer the answer to the search. False when another step can't help."""
        self._add_rows()
        if self.integer and self.highs.getNumRow() > CUT_ROWS * math.cbrt(budget.left / SECOND):
            return False
        paid = self._solve(budget)
        if paid is None:
            return False
        self.search.offer_closure(paid.reshape(self.search.graph.shape) < 0.5)
        if self.conflicts.add_violated(paid, deep=False) or self.conflicts.add_violated(paid, deep=True):
            return True
        if self.integer:
            if self.highs.getModelStatus() == OPTIMAL:  # best under some conflicts, and it violates no other
                self.lower = self.search.cost
            return False
        self.integer = True
        self.conflicts.add_violated(paid, deep=False, slack=-0.01)  # tight triangles, which branching would violate
        return True

    def _add_rows(self) -> None:
        starts, pairs = self.conflicts.take_rows()
        kept = self.open[pairs]
        starts, pairs = np.concatenate(([0], np.cumsum(kept)))[starts[:-1]], pairs[kept]
        new = np.unique(pairs[self.columns[pairs] < 0])
        self.columns[new] = np.arange(len(self.pairs), len(self.pairs) + len(new))
        self.pairs = np.concatenate((self.pairs, new))
        self.highs.addVars(len(new), np.zeros(len(new)), np.ones(len(new)))
        self.highs.changeColsCost(len(new), self.columns[new], np.abs(self.conflicts.weights[new]) / self.unit)
        rows, entries = len(starts), len(pairs)
        limits = np.ones(rows), np.full(rows, highspy.kHighsInf)
        self.highs.addRows(rows, *limits, entries, starts.astype(np.int32), self.columns[pairs], np.ones(entries))

    def _solve(self, budget: Budget) -> Weights | None:
        highs, count, rows = self.highs, len(self.pairs), max(100, self.highs.getNumRow())
        if self.integer:
            columns = np.arange(count, dtype=np.int32)
            highs.changeColsIntegrality(count, columns, np.ones(count, dtype=np.uint8))
            start = (self.search.graph != self.search.positive).reshape(-1)[self.pairs]
            highs.setSolution(count, columns, start.astype(np.float64))
        self._set(
            # HiGHS counts an LP's time from its first run, and an integer program's from the start of this one.
            time_limit=budget.seconds_left + (0.0 if self.integer else highs.getRunTime()),
            mip_max_nodes=int(min(highspy.kHighsIInf, 1 + budget.work_left / (NODE_WORK * rows))),
            simplex_iteration_limit=int(min(highspy.kHighsIInf, 1 + budget.work_left / (ITERATION_WORK * rows))),
        )
        highs.run()
        info, solved = highs.getInfo(), highs.getModelStatus() == OPTIMAL
        nodes = 1 + max(0, info.mip_node_count)
        budget.spend(rows * (NODE_WORK * nodes + ITERATION_WORK * max(0, info.simplex_iteration_count)))
        if self.integer and math.isfinite(info.mip_dual_bound):
            self.lower = max(self.lower, info.mip_dual_bound * self.unit)
        elif solved:
            self.lower = max(self.lower, info.objective_function_value * self.unit)
        if info.primal_solution_status != highspy.kSolutionStatusFeasible or not (solved or self.integer):
            return None
        paid = np.zeros(len(self.columns))
        paid[self.pairs] = highs.getSolution().col_value
        return paid.round() if self.integer else paid
