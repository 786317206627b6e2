"""A page's colours reach the reader beside its greys, however the file was saved."""

import io

import numpy as np
import pytest
from PIL import Image

from cdt_core.drawing.adjust import Adjustment
from cdt_core.io.load import open_document


def red_corner(mode="RGB", kind="PNG"):
    page = Image.new("RGB", (400, 200), "white")
    page.paste((255, 0, 0), (0, 0, 100, 100))
    file = io.BytesIO()
    page.convert(mode).save(file, kind)
    return open_document(file.getvalue()).load(0)


def is_red(pixel):
    return pixel[0] > 200 and max(pixel[1:]) < 70


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "PNG"), ("RGBA", "PNG"), ("P", "GIF"), ("RGB", "JPEG"), ("CMYK", "TIFF"), ("RGB", "PDF")]
)
def test_a_colour_page_keeps_its_colours(mode, kind):
    colours = red_corner(mode, kind).colours
    assert is_red(colours[10, 10]) and colours[-10, -10].min() > 240


def test_a_grey_page_has_none():
    assert red_corner("L").colours is None


def test_colours_are_turned_and_cropped_with_the_page():
    adjusted = Adjustment(90, across=(50, 100)).apply(red_corner())
    assert adjusted.colours.shape[:2] == adjusted.image.shape == (400, 100)
    assert is_red(adjusted.colours[10, 10]) and np.all(adjusted.colours[-10, 10] == 255)
