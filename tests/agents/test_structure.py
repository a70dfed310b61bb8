"""Rules about the source of `pathkit.agents` that import-linter cannot express."""

import ast
from pathlib import Path

import pathkit.agents

FOLDER = Path(pathkit.agents.__file__).parent
STATE_MACHINE = {
    *("kind", "status", "target", "flees", "within", "rest_x", "rest_y", "rest_slack"),
    *("request", "has_search", "epoch", "planned_u", "planned_v", "routes", "route_end"),
}


def nodes_by_module():
    for file in FOLDER.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            yield file.relative_to(FOLDER).as_posix(), node


def test_only_the_state_module_changes_an_agents_state():
    writes = {
        (module, node.value.attr)
        for module, node in nodes_by_module()
        if isinstance(node, ast.Subscript)
        and isinstance(node.ctx, ast.Store)
        and getattr(node.value, "attr", None) in STATE_MACHINE
    }
    assert writes == {("state.py", name) for name in STATE_MACHINE}


def test_no_private_attribute_of_a_grid_is_used():
    uses = [
        f"{module}: {ast.unparse(node)}"
        for module, node in nodes_by_module()
        if isinstance(node, ast.Attribute)
        and node.attr.startswith("_")
        and ast.unparse(node.value).endswith("grid")
    ]
    assert not uses
