"""Compiles every module that has a .pxd beside it. The rest of the build is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# One copy of Cython's memoryview support for all modules halves the build time.
SHARED_RUNTIME = "pathkit._cython_runtime"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
# Fused multiply-adds round differently from Python, and so would break ties differently.
GCC_STYLE_FLAGS = ["-O3", "-g0", "-ffp-contract=off"]


class BuildExtensions(build_ext):
    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = GCC_STYLE_FLAGS
        super().build_extensions()


def extensions() -> list[Extension]:
    sources = [path.with_suffix(".py") for path in sorted(Path("pathkit").rglob("*.pxd"))]
    modules = [Extension(".".join(s.with_suffix("").parts), [s.as_posix()]) for s in sources]
    compiled = cythonize(
        [*modules, Extension(SHARED_RUNTIME, [])],
        build_dir="build",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED_RUNTIME,
    )
    for extension in compiled:
        extension.optional = True  # With no C compiler, the same files run as plain Python.
    return compiled


setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildExtensions},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
