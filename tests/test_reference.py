"""docs/reference.md has every public name with its present signature, and nothing else."""

import inspect
import re
from enum import Enum

import pathkit as pk
from tests.outside_data import ROOT

MODULES = {"pk": pk, "draw": pk.draw, "graph": pk.graph, "puzzle": pk.puzzle}
PUBLIC = {
    f"{prefix}.{name}": getattr(module, name)
    for prefix, module in MODULES.items()
    for name in module.__all__
}
CLASSES = [value for value in PUBLIC.values() if inspect.isclass(value)]
# Other modules of pathkit use these, so they have no underscore; but they are not for games.
INTERNAL = {
    "Layout": "is_staggered",
    "Level": "source thin_walls wall_objects",
    "MapItem": "describe has_area has_collision_shapes tile",
    "MapObject": "depends_on_aspect element geometry gid own_figures points position size "
    "solid_figures tile_transform to_pixels",
}


def call(name, value):
    """As the page writes it: with no annotations, `self`, or catch-all for misspelt options."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(value).parameters.values()
        if parameter.name not in ("self", "unknown")
    ]
    text = str(inspect.Signature(parameters)).replace("'", '"')
    return name + re.sub("<.*?>", "...", text)


def members(cls):
    """The public names of a class, less those listed under a public base."""
    names = set()
    for base in cls.__mro__:
        if base.__module__.startswith("pathkit"):
            names |= {*vars(base), *inspect.get_annotations(base)}
            if not issubclass(base, Enum):
                names |= set(re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(base)))
    for base in cls.__mro__[1:]:
        if base in CLASSES:
            names -= {*dir(base), *members(base)}
    hidden = INTERNAL.get(cls.__name__, "").split()
    return sorted(name for name in names if name[0] != "_" and name not in hidden)


def entries(listed):
    for name, value in PUBLIC.items():
        # A class that only pathkit constructs is listed by its bare name.
        bare = not callable(value) or (value in CLASSES and name in listed)
        yield name if bare else call(name, value)
        for member in members(value) if value in CLASSES else ():
            attribute = getattr(value, member, None)
            label = f"{value.__name__}.{member}"
            yield call(label, attribute) if callable(attribute) else label


def test_the_page_matches_the_code():
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?`) \| \S.* \|$", page, re.MULTILINE)
    listed = {entry for row in rows for entry in re.findall("`(.*?)`", row)} - {"pk.__version__"}
    actual = set(entries(listed))
    changes = [f"add `{entry}`" for entry in sorted(actual - listed)]
    changes += [f"remove `{entry}`" for entry in sorted(listed - actual)]
    assert not changes, "\n".join(changes)


def test_every_public_call_documents_each_of_its_arguments():
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    things = dict(PUBLIC)
    for cls in CLASSES:
        things |= {f"{cls.__name__}.{name}": getattr(cls, name, None) for name in members(cls)}
    faults, checked = [], 0
    for name, value in things.items():
        if isinstance(value, property) and not value.__doc__:
            faults.append(name)
        if callable(value) and f"`{name}(" in page:
            text = f"{value.__doc__} {value.__init__.__doc__ if value in CLASSES else ''}"
            arguments = set(inspect.signature(value).parameters) - {"self", "unknown"}
            faults += [f"{name}: {a}" for a in arguments if not re.search(rf"\b{a}\b", text)]
            faults += [name] * (not value.__doc__)
            checked += 1
    assert checked > 80
    assert faults == []
