"""The keyword options of every `Grid` constructor."""

from collections.abc import Mapping
from typing import Any

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Geometry, Numbers
from pathkit.grid.layout import Layout
from pathkit.grid.movement import CONNECTIVITIES, Movement, MovementRules

MOVEMENT_RULES = MovementRules.__annotations__


class Rules(MovementRules, total=False):
    tile_size: float | Numbers
    origin: Numbers
    layout: Layout


def checked_rules(width: object, height: object, rules: Rules) -> tuple[Geometry, Movement]:
    checks.known_options(rules, Rules.__annotations__)
    movement = {name: value for name, value in rules.items() if name in MOVEMENT_RULES}
    placement = {name: value for name, value in rules.items() if name not in MOVEMENT_RULES}
    if (
        "layout" not in rules
        and checks.choice("connectivity", rules.get("connectivity", 8), CONNECTIVITIES) == 6
    ):
        placement["layout"] = Layout("hexagonal")
    geometry = Geometry.checked(width, height, **placement)
    return geometry, checked_movement(movement, geometry.layout)


def checked_movement(rules: Mapping[str, Any], layout: Layout) -> Movement:
    checks.known_options(rules, MOVEMENT_RULES)
    is_hex = layout.orientation == "hexagonal"
    movement = Movement.checked(**{"connectivity": 6 if is_hex else 8, **rules})
    if is_hex != (movement.connectivity == 6):
        raise ArgumentError(
            f"connectivity must be {6 if is_hex else '4 or 8'} where the orientation is "
            f"{layout.orientation!r}, not {movement.connectivity}"
        )
    return movement
