"""Whether the hot modules are running as machine code."""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec

_runtime = find_spec("pathkit._cython_runtime")
COMPILED: bool = _runtime is not None and isinstance(_runtime.loader, ExtensionFileLoader)
