"""The one search through ties. An answer is right if any way through them leads to it."""

import heapq
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count
from typing import Any, Generic, TypeVar

MOST_WAYS = 256
Choose = Callable[[Sequence[Any]], Any]
Outcome = TypeVar("Outcome")
Route = tuple[Hashable, ...]  # the option taken at each tie


class TieSearch(Generic[Outcome]):
    """Yields what `attempt(choose)` returns for each way through the ties, up to `most_ways`.

    An attempt runs the real algorithm, and at each tie calls `choose(options)` for one of them.
    It should offer only options that could fit the answer, the likeliest first, and return as
    soon as it knows the outcome. Given the same choices, it must meet the same ties.

    The latest tie is reopened first, unless `promise(outcome, taken, instead)` rates the changes.
    The highest is then tried next, and one rated None, as unable to help, is not tried at all.
    """

    def __init__(
        self,
        attempt: Callable[[Choose], Outcome],
        most_ways: int = MOST_WAYS,
        promise: Callable[[Outcome, Any, Any], float | None] | None = None,
    ) -> None:
        self.attempt, self.most_ways, self.promise = attempt, most_ways, promise
        self.ran_out = False  # true if it stopped at the limit, with ways still untried

    def __iter__(self) -> Iterator[Outcome]:
        # Each change is to take another option at one tie of an earlier route.
        changes: list[tuple[float, int, Route, int, Hashable]] = []
        begun: dict[Hashable, Any] = {}  # the routes so far, as a tree of their choices
        newest_first = count(0, -1)
        plan: Route | None = ()
        earlier: Route = ()
        for _ in range(self.most_ways):
            assert plan is not None
            outcome, route, offers = self._follow(
                plan, habits=set(earlier) if self.promise else set()
            )
            yield outcome
            branch = begun
            for tie, (taken, options) in enumerate(zip(route, offers, strict=True)):
                branch.setdefault(taken, {})
                for instead in reversed([option for option in options if option not in branch]):
                    rating = self.promise(outcome, taken, instead) if self.promise else 0
                    if rating is not None:
                        heapq.heappush(changes, (-rating, next(newest_first), route, tie, instead))
                branch = branch[taken]
            plan = None
            while changes and plan is None:
                _, _, earlier, tie, instead = heapq.heappop(changes)
                plan = (*earlier[:tie], instead)
                plan = None if _has_begun(plan, begun) else plan
            if plan is None:
                return
        self.ran_out = True

    def _follow(self, plan: Route, habits: set[Hashable]) -> tuple[Outcome, Route, list[Any]]:
        """One attempt. Where the plan ends, it keeps to `habits`, so that earlier repairs last."""
        route: list[Hashable] = []
        offers = []

        def choose(options: Sequence[Any]) -> Any:
            habit = next((option for option in options if option in habits), options[0])
            route.append(plan[len(route)] if len(route) < len(plan) else habit)
            offers.append(options)
            return route[-1]

        return self.attempt(choose), tuple(route), offers

    def best(self, score: Callable[[Outcome], float], perfect: float) -> Outcome:
        """The first outcome with the highest score. The search ends at a `perfect` one."""
        outcomes = []
        for outcome in self:
            if score(outcome) == perfect:
                return outcome
            outcomes.append(outcome)
        return max(outcomes, key=score)


def _has_begun(plan: Route, begun: dict[Hashable, Any]) -> bool:
    for taken in plan:
        if taken not in begun:
            return False
        begun = begun[taken]
    return True
