"""The one style: ink on a sheet of paper, which stands out from a dark theme and from a light one.

Lengths are in the pixels of a phone that shows the picture `WIDTH` wide.
"""

from enum import IntEnum, auto

WIDTH = 360
SCALE = 2.5  # of the PNG, for sharp screens and for zooming in
MARGIN = 12
HEADER = 34

PAPER = "#F5ECD7"
LIGHT = "#FFFBF0"
SHADE = "#EADDBF"
RULE = "#CDBB94"
FADED = "#6B5D48"
INK = "#2A2219"
BLUE = "#1D4E89"  # the reader's own
RED = "#A92E22"  # danger, loss and the enemy
GREEN = "#2F6B3A"
GOLD = "#F2B632"
# The two sides of a war: their inks, their lands, and the ground for light lettering.
SIDES = "#D9701E", "#6B3A8C"
SIDE_WASHES = "#F7D9B0", "#DDCDE3"
SIDE_NIGHTS = "#7A3410", "#3D1F54"


class Layer(IntEnum):
    """From the bottom up."""

    SHEET = auto()
    WASH = auto()
    GRID = auto()
    GLOW = auto()
    CASING = auto()
    LINE = auto()
    HALO = auto()
    SYMBOL = auto()
    DETAIL = auto()
    PLATE = auto()
    TEXT = auto()
