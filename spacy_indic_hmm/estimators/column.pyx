"""One layer of a batch, as numbers or as labels: each is made only if someone asks for it."""


cdef class Column:
    """For each token, a number in `paths` that counts through `names`."""

    def __init__(self, Paths paths not None, tuple names not None):
        self.numbers, self.labels = paths, names

    @staticmethod
    def of_rows(list rows not None):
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
