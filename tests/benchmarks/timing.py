import time


def side_by_side(*jobs, budget=1.5, most=25):
    """The best time of each job, in seconds. They take turns, so that they share any noise."""
    best, began = [float("inf")] * len(jobs), time.perf_counter()
    for turn in range(most):
        for i, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[i] = min(best[i], time.perf_counter() - start)
        if turn >= 2 and time.perf_counter() - began > budget:
            break
    return best


def heading(*titles):
    print()
    line(*titles)
    print("|" + "---|" * len(titles))


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def ratio(ours, theirs):
    return f"{theirs / ours:.{1 if theirs > ours else 2}f}×"
