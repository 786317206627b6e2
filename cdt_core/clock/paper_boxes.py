"""Where each numeral may lie (Suermann et al., Figure 2): squares a third of the diameter wide."""

from cdt_core.clock.elements import Point

BOX_SIDE = 2 / 3
_CORNERS_IN_SIXTHS = {
    12: (2, 0), 1: (3, 0), 2: (4, 1), 3: (4, 2), 4: (4, 3), 5: (3, 4),
    6: (2, 4), 7: (1, 4), 8: (0, 3), 9: (0, 2), 10: (0, 1), 11: (1, 0),
}  # fmt: skip
BOX_CORNERS = {value: Point(x / 3 - 1, y / 3 - 1) for value, (x, y) in _CORNERS_IN_SIXTHS.items()}


def in_box(value: int, dial_point: Point) -> bool:
    corner = BOX_CORNERS[value]
    return 0 <= dial_point.x - corner.x <= BOX_SIDE and 0 <= dial_point.y - corner.y <= BOX_SIDE
