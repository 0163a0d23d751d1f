"""Which of the homework's cells each of a student's cells began as."""

from .assignment import Homework
from .cells import Cell, with_id


def origins(homework: Homework, cells: list[Cell]) -> list[int | None]:
    """For each of a student's cells, that cell's place in the homework; None if they added it."""
    by_name = {cell.name: i for i, cell in enumerate(homework.cells) if cell.name}
    by_id = {cell.id: i for i, cell in enumerate(homework.cells) if cell.id}
    given = [with_id(source, "").strip() for source in homework.blank_sources]
    by_source = {source: i for i, source in enumerate(given) if source and given.count(source) == 1}
    sources = [with_id(cell.source, "").strip() for cell in cells]
    claims = [
        by_name.get(cell.name, by_id.get(cell.id, by_source.get(source)))
        for cell, source in zip(cells, sources, strict=True)
    ]

    # A pasted copy of a cell has its metadata too. The original kept its id, or at least its text.
    originals: dict[int, tuple[bool, bool, int]] = {}
    for i, claim in enumerate(claims):
        if claim is not None:
            rank = (cells[i].id != homework.cells[claim].id, sources[i] != given[claim], i)
            originals[claim] = min(rank, originals.get(claim, rank))

    found: list[int | None] = [None] * len(cells)
    for claim, (_, _, original) in originals.items():
        found[original] = claim
        if homework.cells[claim].role in ("answer", "manual"):  # it may have been split in several
            for neighbours in (range(original + 1, len(cells)), range(original - 1, -1, -1)):
                for i in neighbours:
                    if claims[i] != claim:
                        break
                    found[i] = claim
    return found
