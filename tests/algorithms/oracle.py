"""Slow clustering in exact fractions, straight from the definitions, to test the fast one."""

from fractions import Fraction


def squared(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def mean(rows):
    return [Fraction(sum(column), len(rows)) for column in zip(*rows, strict=True)]


def gap(a, b, method):
    """Manhattan for the first three methods; for centroid and Ward, the height squared."""
    if method in ("centroid", "ward"):
        weight = Fraction(2 * len(a) * len(b), len(a) + len(b)) if method == "ward" else 1
        return weight * squared(mean(a), mean(b))
    gaps = [sum(abs(x - y) for x, y in zip(p, q, strict=True)) for p in a for q in b]
    return {"single": min(gaps), "complete": max(gaps), "average": Fraction(sum(gaps), len(gaps))}[
        method
    ]


def merges(points, method):
    """Yield each merge's height, and all its tied pairs in reading order."""
    clusters = [(row,) for row in range(len(points))]
    while len(clusters) > 1:
        cells = {
            (a, b): gap([points[i] for i in a], [points[j] for j in b], method)
            for row, a in enumerate(clusters)
            for b in clusters[:row]
        }
        lowest = min(cells.values())
        tied = [pair for pair, value in cells.items() if value == lowest]
        yield float(lowest) ** (0.5 if method in ("centroid", "ward") else 1), tied
        clusters = [c for c in clusters if c not in tied[0]] + [tuple(sorted(sum(tied[0], ())))]


def passes(points, centres):
    """Yield the labels of each assign step."""
    before, k = None, len(centres)
    while True:
        labels = [min(range(k), key=lambda j: squared(p, centres[j])) for p in points]
        yield labels
        if labels == before:
            return
        before = labels
        groups = [
            [p for p, label in zip(points, labels, strict=True) if label == j] for j in range(k)
        ]
        centres = [mean(group) if group else None for group in groups]
        ranked = sorted(
            zip(points, labels, strict=True), key=lambda pl: -squared(pl[0], centres[pl[1]])
        )
        spare = iter(dict.fromkeys(tuple(point) for point, _ in ranked))
        centres = [centre or next(spare) for centre in centres]
