"""The training sets, laid out as their publishers give them."""

import numpy as np
import pytest
from PIL import Image

from cdt_core import InputError
from cdt_core.training import digit_sets, quickdraw_sets

UNIPEN = """.INCLUDE dene.doc
.LEXICON "0" "1"
.SEGMENT DIGIT 0 ? "7"
.COMMENT 7 4 1
.PEN_DOWN
 100 400
 300 400
 200 100
.PEN_UP
.DT 100
.PEN_DOWN
 150 250
 330 250
.PEN_UP
"""


def save_bar(path):
    """An upright bar in pencil on grey paper."""
    scan = np.full((90, 70), 215, np.uint8)
    scan[10:60, 20:26] = 120
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(scan).save(path)


def test_scanned_digits_are_read_from_their_publishers_folders(tmp_path):
    for name in ("0001_CH4M/1/number-3.png", "0002_CH3F/7/number-9.png", "UNCATEGORIZED/4/number-1.png"):
        save_bar(tmp_path / "digits/swiss_numbers" / name)
    for name in ("1-0001.png", "plus-0002.png", "slash-0003.png"):
        save_bar(tmp_path / "digits/bhmsds/symbols" / name)
    swiss, symbols = digit_sets.swiss(tmp_path), digit_sets.bhmsds(tmp_path)
    assert (swiss.labels.tolist(), symbols.labels.tolist()) == ([1, 7], [1, 12])
    assert (swiss.images[0, 2:46, 24].min(), swiss.images[0, :, :18].max()) == (255, 0)


def test_pen_digits_are_read_from_unipen_with_y_turned_down(tmp_path):
    (tmp_path / "digits/pendigits").mkdir(parents=True)
    for part in ("tra", "tes"):
        (tmp_path / f"digits/pendigits/pendigits-orig.{part}").write_text(UNIPEN)
    first, _ = digit_sets.pendigits(tmp_path)
    assert (first.label, len(first.strokes)) == ("7", 2)
    assert first.strokes[0].points.tolist() == [[100, -400], [300, -400], [200, -100]]


def test_other_sketch_classes_may_be_a_file_each(tmp_path):
    with pytest.raises(InputError, match="where to get"):
        list(quickdraw_sets.lines_of(quickdraw_sets.other_classes(tmp_path, timed=True)))
    (tmp_path / "quickdraw/other/raw").mkdir(parents=True)
    for word in ("cat", "dog"):
        (tmp_path / f"quickdraw/other/raw/{word}.ndjson").write_text(
            f'{{"word":"{word}","drawing":[[[0,9],[0,9],[0,5]]]}}'
        )
    sketches = quickdraw_sets.sample(quickdraw_sets.other_classes(tmp_path, timed=True), 5, seed=0)
    assert [sketch.label for sketch in sketches] == ["cat", "dog"]
