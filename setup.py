"""Compile every .pyx. All else is in pyproject.toml."""

import os
import sys
from pathlib import Path

import numpy as np
from Cython.Build import cythonize
from setuptools import Extension, setup

# No -march: a wheel must run on any processor of its platform.
# No fused multiply-add either, so that every processor gives the same results.
FLAGS = ["-std=c++14", "-g0", "-fno-math-errno", "-ffp-contract=off"] * (sys.platform != "win32")
if FLAGS and "-O" not in os.environ.get("CXXFLAGS", ""):
    FLAGS.append("-O3")

HEADERS = [header.as_posix() for header in Path("spacy_indic_hmm").rglob("*.h")]
extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=[".", np.get_include()],  # spaCy's Cython API includes NumPy's headers.
        depends=HEADERS,
        extra_compile_args=FLAGS,
    )
    for source in sorted(Path("spacy_indic_hmm").rglob("*.pyx"))
]
setup(
    ext_modules=cythonize(extensions, build_dir="build"),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
