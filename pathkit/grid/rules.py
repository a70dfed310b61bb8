"""The keyword options of every `Grid` constructor."""

from collections.abc import Mapping
from typing import Any, get_args

from pathkit import checks
from pathkit.errors import ArgumentError
from pathkit.grid.geometry import Geometry, Numbers
from pathkit.grid.layout import Layout
from pathkit.grid.movement import CONNECTIVITIES, OPEN_SIDES_NEEDED, Movement, MovementRules, Wrap

MOVEMENT_RULES = MovementRules.__annotations__


class Rules(MovementRules, total=False):
    """The options that place a grid in pixels, as well as its movement rules. See `Grid`."""

    tile_size: float | Numbers
    origin: Numbers
    layout: Layout


def checked_rules(width: object, height: object, rules: Rules) -> tuple[Geometry, Movement]:
    """Checks a constructor's size and options. `connectivity=6` implies a hexagonal layout."""
    checks.known_options(rules, Rules.__annotations__)
    movement = {name: value for name, value in rules.items() if name in MOVEMENT_RULES}
    placement = {name: value for name, value in rules.items() if name not in MOVEMENT_RULES}
    connectivity = rules.get("connectivity", 8)
    if "layout" not in rules and checks.choice("connectivity", connectivity, CONNECTIVITIES) == 6:
        placement["layout"] = Layout("hexagonal")
    geometry = Geometry.checked(width, height, **placement)
    return geometry, checked_movement(movement, geometry.layout)


def checked_movement(rules: Mapping[str, Any], layout: Layout) -> Movement:
    """Checks the movement rules, and that they suit the layout. It fills in the defaults."""
    checks.known_options(rules, MOVEMENT_RULES)
    is_hex = layout.orientation == "hexagonal"
    defaults = {"connectivity": 6 if is_hex else 8, "corners": "avoid", "diagonal_cost": 2**0.5}
    rules = {**defaults, **rules}
    diagonal = checks.number("diagonal_cost", rules["diagonal_cost"])
    if not 1 <= diagonal <= 2:
        raise ArgumentError(
            f"diagonal_cost must be from 1 to 2 (the default is {2**0.5:.4f}), "
            f"not {checks.show(rules['diagonal_cost'])}"
        )
    connectivity = checks.choice("connectivity", rules["connectivity"], CONNECTIVITIES)
    corners = checks.choice("corners", rules["corners"], OPEN_SIDES_NEEDED)
    if (wrap := rules.get("wrap")) is not None:
        wrap = checks.choice("wrap", wrap, get_args(Wrap.__value__))
    if is_hex != (connectivity == 6):
        raise ArgumentError(
            f"connectivity must be {6 if is_hex else '4 or 8'} where the orientation is "
            f"{layout.orientation!r}, not {connectivity}"
        )
    return Movement(connectivity, corners, diagonal, wrap)
