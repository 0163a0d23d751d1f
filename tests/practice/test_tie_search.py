from itertools import product

from teachlib.practice.tie_search import MOST_WAYS, TieSearch


def test_every_way_is_tried_once_even_when_a_choice_decides_the_next_tie():
    def attempt(choose):
        first = choose("abc")
        if first == "a":
            return first + choose("xy") + choose("z")
        return first if first == "b" else first + choose("12")

    search = TieSearch(attempt)
    assert list(search) == ["axz", "ayz", "b", "c1", "c2"] and not search.ran_out


def test_the_search_is_bounded_and_knows_when_it_ran_out():
    def tosses(count):
        return TieSearch(lambda choose: tuple(choose([0, 1]) for _ in range(count)))

    whole, cut_short = tosses(8), tosses(40)
    assert list(whole) == list(product([0, 1], repeat=8)) and not whole.ran_out
    assert len(set(cut_short)) == MOST_WAYS and cut_short.ran_out


def test_best_stops_at_a_perfect_outcome_or_else_gives_the_first_of_the_highest():
    tried = []

    def attempt(choose):
        tried.append(choose(["a", "bb", "cc", "d"]))
        return tried[-1]

    assert TieSearch(attempt).best(len, perfect=2) == "bb" and tried == ["a", "bb"]
    assert TieSearch(attempt).best(len, perfect=3) == "bb"


def test_promise_orders_the_changes_and_drops_those_that_cannot_help():
    def attempt(choose):
        return choose("ab") + choose("cd") + choose("ef")

    def promise(outcome, taken, instead):
        return {"b": 2, "f": 1}.get(instead)

    search = TieSearch(attempt, promise=promise)
    assert list(search) == ["ace", "bce", "bcf", "acf"] and not search.ran_out
