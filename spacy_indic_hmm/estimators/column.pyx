"""One annotation layer of a batch, as label numbers or strings. Each form is made on demand."""


cdef class Column:
    """A label for each token. `paths` holds the label numbers, which are indices into `names`."""

    def __init__(self, Paths paths not None, tuple names not None):
        self.numbers, self.labels = paths, names

    @staticmethod
    def of_rows(list rows not None):
        """Make a column from `rows`, which has a list of labels for each sentence."""
        cdef Column column = Column.__new__(Column)
        column.named = rows
        return column

    cdef int number(self) except -1:
        if self.numbers is None:
            self.numbers, self.labels = Paths.numbering(self.named)
        return 0

    @property
    def paths(self):
        self.number()
        return self.numbers

    @property
    def names(self):
        self.number()
        return self.labels

    cpdef list rows(self):
        """Each sentence's labels."""
        if self.named is None:
            self.named = self.numbers.named(self.labels)
        return self.named
