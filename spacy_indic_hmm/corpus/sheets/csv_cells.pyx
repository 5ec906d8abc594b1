# cython: boundscheck=False, wraparound=False
"""The CSV writer's loops over every cell."""


def as_texts(row, as_text, guarded):
    """Give the cells of `row` as strings.

    `as_text` converts a cell that is no string, and `guarded` one that may start a formula.
    """
    cdef list cells = []
    cdef Py_UCS4 first
    for cell in row:
        if not isinstance(cell, str):
            cell = str(cell) if type(cell) is int else as_text(cell)
        elif len(cell):
            first = (<str>cell)[0]
            if first in "'=+@-" or first.isspace():
                cell = guarded(cell)
        cells.append(cell)
    return cells


def has_other_delimiter(list cells not None, Py_UCS4 delimiter):
    """Whether any of the strings `cells` has a character, not `delimiter`, that may end a cell."""
    cdef Py_UCS4 character
    for cell in cells:
        for character in <str>str(cell):
            if character in ",;\t\r" and character != delimiter:
                return True
    return False
