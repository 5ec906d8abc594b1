# cython: boundscheck=False, wraparound=False
"""Tell quickly that a word needs no folding, as is true of most words in Indian scripts."""

from unicodedata import is_normalized

cdef enum:
    LONGEST_PLAIN = 50

cdef enum:
    UNASKED, PLAIN, OTHER


cdef class QuickFold:
    """Calls like the function `fold`, but gives a plain word back at once.

    `pairs` are the pairs of characters that `fold` may rewrite together. In an NFC word that has
    none of them, `fold` must treat each character on its own.
    """

    def __init__(self, fold, pairs=frozenset()):
        self.fold, self.pairs = fold, pairs
        own = [pair for pair in sorted(pairs) if all([is_in_range(letter) for letter in pair])]
        bits = {second: 1 << n % 64 for n, second in enumerate(sorted({p[1] for p in own}))}
        for first, second in own:
            self.leads[ord(first) - FIRST_PLAIN] |= bits[second]
            self.follows[ord(second) - FIRST_PLAIN] = bits[second]

    def __call__(self, word):
        return word if self.is_plain(word) else self.fold(word)

    def __reduce__(self):
        return QuickFold, (self.fold, self.pairs)

    cpdef bint is_plain(self, word) except -1:
        """Whether `word` has only letters and signs of Indian scripts, in NFC and already folded.

        Such a word has no case, no invisible character, and no `kind`.
        """
        cdef Py_UCS4 character
        cdef unsigned long long leads = 0
        if type(word) is not str or not 0 < len(<str>word) <= LONGEST_PLAIN:
            return False
        for character in <str>word:
            if self.role_of(character) == OTHER:
                return False
            if leads & self.follows[<int>character - FIRST_PLAIN]:
                return False
            leads = self.leads[<int>character - FIRST_PLAIN]
        return is_normalized("NFC", word)

    cdef int role_of(self, Py_UCS4 character) except -1:
        if not is_in_range(character):
            return OTHER
        cdef char* role = &self.roles[<int>character - FIRST_PLAIN]
        if role[0] == UNASKED:
            inner = f"a{character}"
            role[0] = PLAIN if self.fold(inner) == inner and inner.isidentifier() else OTHER
        return role[0]


cdef inline bint is_in_range(Py_UCS4 character) noexcept:
    return FIRST_PLAIN <= <int>character < FIRST_PLAIN + N_PLAIN
