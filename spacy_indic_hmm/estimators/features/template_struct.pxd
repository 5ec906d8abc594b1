"""A feature template of `templates.py`, as a struct for the Cython code."""

from libc.stdint cimport uint64_t

cdef enum:
    MAX_TEMPLATES = 255  # This many 8-bit weights cannot overflow a 16-bit sum.
    MAX_PARTS = 4
    REACH = 4


cdef struct Template:
    uint64_t seed
    int n_parts
    int sources[MAX_PARTS]
    int offsets[MAX_PARTS]


cdef inline Template to_struct(template, sources) except *:
    """Convert a `Template` tuple. The struct names each source by its index in `sources`."""
    cdef Template result
    result.seed, result.n_parts = template.seed, len(template.parts)
    if result.n_parts > MAX_PARTS:
        raise ValueError("a feature has too many parts")
    for p, (source, offset) in enumerate(template.parts):
        if abs(offset) > REACH:
            raise ValueError("a feature looks too far")
        result.sources[p], result.offsets[p] = sources.index(source), offset
    return result
