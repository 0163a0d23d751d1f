"""Find a table's header, which may be missing, made of years, or spread over several rows."""

import numpy as np

from .cells import tidy
from .survey import Survey
from .vocabulary import CODE, CORNER, TITLE, UNIT

TOP_ROWS = 30  # titles and header together are taken to be no taller than this


def find_header(table: Survey) -> tuple[list[int], int]:
    """The header's rows, and the first row of data."""
    rows, first = table.rows, int(table.rows[0])
    for place, row in enumerate(rows[:TOP_ROWS].tolist()):
        later = rows[place + 1 : place + 1000]
        if not len(later) or not (_is_title(table, row, later) or _is_header(table, row, later)):
            first = row
            break
    heading = _rows_above(table, first)
    return heading, heading[-1] + 1 if heading else first


def column_titles(table: Survey, heading: list[int], body: np.ndarray) -> tuple[list[str], int]:
    """A title for each column of the grid, and how many cells a row of data should have."""
    if not heading:
        return [""] * table.cells.shape[1], np.bincount(table.grid.lengths[body]).argmax().item()
    parts = np.array([[tidy(cell) for cell in table.cells[row]] for row in heading], dtype=object)
    width = table.grid.lengths[heading].max()
    if len(heading) == 1 and table.used[width:].sum() == 1 and _lacks_corner(table, parts, body):
        parts, width = np.roll(parts, 1, axis=1), width + 1
    lowest = [name for name in parts[-1, table.number_columns] if name]
    if len(set(lowest)) < len(lowest):  # so merged cells above must stand over several columns
        for j in np.flatnonzero(table.number_columns)[1:]:
            parts[:-1, j] = np.where(parts[:-1, j] == "", parts[:-1, j - 1], parts[:-1, j])
    return [tidy(" ".join(column)) for column in parts.T], width


def _lacks_corner(table: Survey, parts: np.ndarray, body: np.ndarray) -> bool:
    """R writes no heading over the row names, which leaves the header one field short."""
    names = table.column(body, 0)
    could_be_names = not table.number_columns[0] or table.grid.delimiter != ","
    return could_be_names and len(set(names)) == len(names) and not CORNER.fullmatch(parts[0, 0])


def _years(values: np.ndarray) -> np.ndarray:
    return (values >= 1900) & (values <= 2100) & (values % 1 == 0)


def _lists_years(table: Survey, row: int) -> bool:
    years = table.plain[row, table.numeric[row]]
    return bool(len(set(years)) > 1 and _years(years).all() and np.abs(np.diff(years)).max() <= 10)


def _is_title(table: Survey, row: int, later: np.ndarray) -> bool:
    """Is this a line such as "Year: 2016", with the header still to come?"""
    columns = table.number_columns.sum()
    below = range(row + 1, min(row + TOP_ROWS, later[-1]))
    header = next((r for r in below if 2 * table.words[r] > columns or _lists_years(table, r)), 0)
    if not header or any(_names_every_column(table, r) for r in range(row)):
        return False
    set_apart = not table.filled[row:header].any(axis=1).all()
    return bool(set_apart or table.numbers[row] < columns or TITLE.fullmatch(table.corner(row)))


def _is_header(table: Survey, row: int, later: np.ndarray) -> bool:
    """Is this row part of the header, although it has numbers in it?"""
    corner, named = table.corner(row), not table.number_columns[table.label]
    if named and not corner and _lists_years(table, row):
        return True
    if any(_names_every_column(table, r) for r in range(max(0, row - 3), row)):
        return False
    if CORNER.fullmatch(corner) or CODE.fullmatch(corner):
        return True
    if named and not corner and table.filled[later, table.label].all():
        return True
    own = table.plain[row, table.numeric[row] & table.number_columns]
    rest = table.plain[later][:, table.number_columns]
    if _lists_years(table, row) or (table.words[row] and _years(own).all()):
        return bool(_years(rest).mean() < 0.5)
    # The columns of a table saved from an array are called 0, 1, 2, ...
    counts = len(own) > 1 and np.array_equal(own, np.arange(len(own)))
    return bool(counts and (not corner or (len(own) > 2 and (rest % 1 > 0).mean() > 0.5)))


def _names_every_column(table: Survey, row: int) -> bool:
    return bool(table.words[row] == table.number_columns.sum() and not _is_caption(table, row))


def _is_caption(table: Survey, row: int) -> bool:
    """A title, or a line such as "Unit: yuan", rather than a row of column names."""
    if table.is_lone(row) and table.filled[row, : table.label + 1].any():
        return not CORNER.fullmatch(table.text(row))
    first = table.cells[row, table.filled[row].argmax()]
    if table.grid.delimiter == " " and TITLE.fullmatch(table.text(row)):
        return True
    too_short = table.grid.lengths[row] < table.used.sum() - 1
    return bool(too_short or (TITLE.fullmatch(first) and not CODE.fullmatch(first)))


def _rows_above(table: Survey, first: int) -> list[int]:
    heading: list[int] = []
    for row in reversed(range(max(0, first - TOP_ROWS), first)):
        if not heading and not table.words[row] + table.numbers[row]:
            continue  # a blank row, or a row of data whose values are all missing
        if not table.filled[row].any() or _is_caption(table, row):
            break
        if heading and table.grid.delimiter == " " and table.grid.lengths[row] > table.used.sum():
            break  # a title of many words
        if heading and _is_complete(table, heading[0]):
            if _is_complete(table, row) and _could_be_data(table, heading[0], row):
                heading.clear()  # then its mistakes are reported, not joined to the titles
            elif table.corner(row) and not _is_complete(table, row):
                break  # a title with a comma in it
        heading.insert(0, row)
    return heading


def _is_complete(table: Survey, row: int) -> bool:
    """Does the row give each column a name of its own?"""
    names = [tidy(cell) for cell in table.cells[row, table.used]]
    return all(names) and len(set(names)) == len(names)


def _could_be_data(table: Survey, row: int, above: int) -> bool:
    units = any(UNIT.fullmatch(tidy(cell)) for cell in table.cells[row])
    translated = table.text(row).isascii() != table.text(above).isascii()
    same_width = table.grid.lengths[row] == table.grid.lengths[above]
    return bool(same_width and not (units or translated or CORNER.fullmatch(table.corner(row))))
