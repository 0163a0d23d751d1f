"""The one search through ties. An answer is right if any way through them leads to it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

MOST_WAYS = 256
Choose = Callable[[Sequence[Any]], Any]
Outcome = TypeVar("Outcome")


class TieSearch(Generic[Outcome]):
    """Yields what `attempt(choose)` returns for each way through the ties, up to a limit.

    An attempt runs the real algorithm, and at each tie calls `choose(options)` for one of them.
    It should offer only options that could fit the answer, the likeliest first, and return as
    soon as it knows the outcome. Given the same choices, it must meet the same ties.
    """

    def __init__(self, attempt: Callable[[Choose], Outcome]) -> None:
        self.attempt = attempt
        self.ran_out = False  # true if it stopped at the limit, with ways still untried
        self._plan: list[int] = []  # which option to take at each tie; the first, at any later
        self._met: list[tuple[int, int]] = []  # for each tie so far: the option taken, of how many

    def __iter__(self) -> Iterator[Outcome]:
        self._plan = []
        for _ in range(MOST_WAYS):
            self._met = []
            yield self.attempt(self._choose)
            # Go back to the last tie that has an option left, and take that next time.
            while self._met and self._met[-1][0] + 1 == self._met[-1][1]:
                self._met.pop()
            if not self._met:
                return
            self._plan = [taken for taken, _ in self._met]
            self._plan[-1] += 1
        self.ran_out = True

    def best(self, score: Callable[[Outcome], float], perfect: float) -> Outcome:
        """The first outcome with the highest score. The search ends at a `perfect` one."""
        outcomes = []
        for outcome in self:
            if score(outcome) == perfect:
                return outcome
            outcomes.append(outcome)
        return max(outcomes, key=score)

    def _choose(self, options: Sequence[Any]) -> Any:
        tie = len(self._met)
        taken = self._plan[tie] if tie < len(self._plan) else 0
        self._met.append((taken, len(options)))
        return options[taken]
