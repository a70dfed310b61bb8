"""Finds the packages, and compiles every module that has a .pxd beside it.

The rest of the build is in pyproject.toml.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# These lie beside the package in a checkout, and go inside it when installed.
FOLDERS = {"pathkit": "pathkit", "pathkit.demos": "demos", "pathkit.maps": "maps"}
# One copy of Cython's memoryview support for all modules halves the build time.
SHARED_RUNTIME = "pathkit._cython_runtime"
IS_CHECKED = os.environ.get("PATHKIT_CHECKED") == "1"
DIRECTIVES = {
    "language_level": 3,
    # So that a loop variable is a C integer with no declaration.
    "infer_types": True,
    "boundscheck": IS_CHECKED,
    "wraparound": False,
    "initializedcheck": IS_CHECKED,
    "cdivision": True,
    "auto_pickle": False,
}
GCC_STYLE_FLAGS = [
    *(["-O1", "-g1"] if IS_CHECKED else ["-O3", "-g0"]),
    # Fused multiply-adds round differently from Python, and so would break ties differently.
    "-ffp-contract=off",
    # Python's own flags let integers wrap, which slows loops. None does, as the source is Python.
    "-fno-wrapv",
    "-fstrict-overflow",
]


class BuildExtensions(build_ext):
    """Builds all the modules or none, since a compiled one cannot import an uncompiled one."""

    def run(self) -> None:
        inplace = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.inplace = inplace  # setuptools clears it while it compiles.
            self.discard_modules()
            if os.environ.get("PATHKIT_REQUIRE_COMPILED") == "1":
                raise
            self.warn(f"pathkit will run uncompiled, because compiling failed: {error}")

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = GCC_STYLE_FLAGS
        super().build_extensions()

    def discard_modules(self) -> None:
        """Those of an earlier build go too, as they would hide the newer source."""
        for extension in self.extensions:
            Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
        self.extensions = []


def packages() -> list[str]:
    inner = [f"{name}.{sub}" for name, folder in FOLDERS.items() for sub in find_packages(folder)]
    return [*FOLDERS, *inner]


def extensions() -> list[Extension]:
    sources = [path.with_suffix(".py") for path in sorted(Path("pathkit").rglob("*.pxd"))]
    modules = [Extension(".".join(s.with_suffix("").parts), [s.as_posix()]) for s in sources]
    return cythonize(
        [*modules, Extension(SHARED_RUNTIME, [])],
        build_dir="build",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED_RUNTIME,
    )


setup(
    packages=packages(),
    package_dir=FOLDERS,
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildExtensions},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
