"""What holds for every lesson's figures and sliders.

Each lesson's own test file asks for it, so that one worker, and not two, runs the lecture.
"""

import re

from helpers.figures.style import styled
from tests.masters import cells, lecture

FIGURES = {
    "01_intro": 8,
    "02_l2": 15,
    "03_l1": 16,
    "04_standardization": 10,
    "05_review": 4,
    "06_beyond": 11,
    "07_project": 12,
}
# Those with sliders. tests/site tries the ones that are dragged.
EXPLORERS = {
    "01_intro": 0,
    "02_l2": 2,
    "03_l1": 1,
    "04_standardization": 1,
    "05_review": 1,
    "06_beyond": 2,
    "07_project": 0,
}


def assert_well_drawn(lesson):
    shown = lecture(lesson, 0)
    assert list(shown.plates) == [f"{int(lesson[:2])}.{k + 1}" for k in range(FIGURES[lesson])]
    for plate in shown.plates.values():
        assert re.search(r"\d", plate.caption), plate.number
        assert len(plate.description.split()) >= 20, plate.number
        assert_a_name_with_no_leader_stands_beside_its_line(plate)
        with styled():
            plate.figure.set_layout_engine("none")
            plate.figure.draw_without_rendering()
    assert_it_says_what_is_stored(lesson, shown)
    assert len(shown.explorers) == EXPLORERS[lesson], lesson
    for explorer in shown.explorers:
        assert_every_slider_changes_the_picture_and_survives_both_ends(explorer)


def assert_it_says_what_is_stored(lesson, shown):
    """nbval compares every output, but would run each lecture a second time in `make test`."""
    stored = []
    for cell in (cell for cell in cells(lesson) if cell.id in shown.printed):
        stored += [each.data.get("text/plain") for each in cell.outputs if "data" in each]
        # With no kernel, what a cell displays is printed too.
        for line in "".join(each.get("text", "") for each in cell.outputs).splitlines():
            assert line in shown.printed[cell.id].getvalue().splitlines(), cell.source
    for plate in shown.plates.values():
        assert f"Figure {plate.number}. {plate.title}. {plate.caption}" in stored
        assert plate.description in stored


def assert_a_name_with_no_leader_stands_beside_its_line(plate):
    for ax in plate.figure.axes:
        to_axes = ax.transData + ax.transAxes.inverted()
        for name in ax.texts:
            if getattr(name, "anncoords", None) == "axes fraction" and not name.arrow_patch:
                offset = name.get_position() - to_axes.transform(name.xy)
                assert abs(offset).max() < 0.04, (plate.number, name.get_text())


def assert_every_slider_changes_the_picture_and_survives_both_ends(explorer):
    for slider in explorer.sliders.values():
        start, pictures = slider.value, set()
        for end in (slider.min, slider.max):
            slider.value = slider.base**end if hasattr(slider, "base") else end
            pictures.add(bytes(explorer.picture.value))
        slider.value = start
        assert len(pictures) == 2, slider.description
