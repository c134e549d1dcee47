import io
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.pictures import draw, lettering
from bot.pictures.kinds import canvas_of
from bot.pictures.style import SCALE, WIDTH
from bot.rules import pictures
from bot.rules.report import GMS
from scripts import gallery

SAMPLES = gallery.samples()
SMALLEST = 8.5  # pixels; only a hex's number is smaller

pytestmark = pytest.mark.filterwarnings("error")


@cache
def drawn(name):
    return canvas_of(SAMPLES[name])


def words(canvas):
    return [label.text for label, _ in canvas.written]


def assert_apart(canvas):
    """By the outlines of the letters, and not by the boxes that the canvas reserved."""
    inked = [path.vertices[path.codes != path.CLOSEPOLY] for _, path in canvas.written]
    lows, highs = np.array([ink.min(axis=0) for ink in inked]), np.array([ink.max(axis=0) for ink in inked])
    assert (lows >= 0).all() and (highs <= (WIDTH, canvas.height)).all()
    meet = ((lows[:, None] < highs) & (lows < highs[:, None])).all(axis=2)
    assert [(words(canvas)[a], words(canvas)[b]) for a, b in np.argwhere(np.triu(meet, 1))] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_no_label_lies_over_another_or_is_too_small_and_nothing_is_logged(name, caplog):
    assert_apart(drawn(name))
    assert all(label.font.size >= SMALLEST or label.text.isdigit() for label, _ in drawn(name).written)
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


@pytest.mark.parametrize("name", ["map", "map-2", "map-9", f"map-{pictures.READABLE_PLACES}"])
def test_a_readable_map_names_every_place_and_company_and_gives_every_distance(name):
    region, written = SAMPLES[name], "\n".join(words(drawn(name))).splitlines()
    assert {one.name for one in (*region.places, *region.companies)} <= set(written)
    for way in region.ways:
        written.remove(f"{way.distance} {'!' * way.danger}".strip())


def test_only_the_gms_map_has_the_forces():
    forces = {"Bridge trolls", "The Red Hand", "Skarde's raiders"}
    assert forces <= set(words(drawn("map-gm")))
    assert not forces & set(words(drawn("map")))


def test_names_stay_text_and_one_that_no_font_has_becomes_its_number():
    written = words(drawn("map-scripts"))
    assert {"$x^2$ & <b>", "Новгород", "Þórshöfn", "Hà Nội"} <= set(written)
    assert "#8" in written and "#8 वाराणसी" in SAMPLES["map-scripts"].alt
    assert lettering.legible("Fort वा Ash", lettering.PLAIN) == "Fort ? Ash"


def test_a_subsector_has_each_worlds_dm_and_all_80_numbers():
    written = words(drawn("subsector-full"))
    for world in SAMPLES["subsector-full"].worlds:
        written.remove(world.number)
        written.remove("×" if world.dm is None else f"{world.dm:+}".replace("-", "−") if world.dm else "0")


def test_the_charts_have_their_figures():
    assert {"Now ₡15,170", "Runs dry\nUke 13, deluke 8", "Uke 1", "Payday", "Fee"} <= set(words(drawn("treasury")))
    assert {"The Ravens", "The raiders", "60%", "85", "+6"} <= set(words(drawn("battle")))


def test_threads_draw_the_same_png():
    picture = SAMPLES["battle-short"]
    with ThreadPoolExecutor(3) as pool:
        [png] = set(pool.map(draw, [picture] * 3))
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.width) == ("PNG", WIDTH * SCALE)
    assert image.getpixel((0, 0))[3] == 0 and len(image.getcolors(2**16)) > 100


TEXTS = st.text(max_size=130) | st.sampled_from([*gallery.FOREIGN, "a" + "\u0301" * 99, "\u0301", "W W" * 40])
WHOLES = st.sampled_from([0, 1, 7, 5_000, 10**15])
COORDINATES = st.sampled_from([0, 1e-300, 1, -50, 1e15, -1e15])


@st.composite
def regions(draw):
    place = st.builds(pictures.Place, name=TEXTS, x=COORDINATES, y=COORDINATES, rank=st.integers(0, 6), size=TEXTS)
    places = draw(st.lists(place, min_size=1, max_size=6))
    names = st.sampled_from([place.name for place in places])
    way = st.builds(pictures.Way, ends=st.tuples(names, names), distance=WHOLES, force=TEXTS, journey=st.booleans())
    banner = st.builds(pictures.Banner, name=TEXTS, place=names, towards=names, share=st.floats(0, 1))
    return pictures.RegionMap(
        title=draw(TEXTS),
        caption=draw(TEXTS),
        audience=GMS,
        places=places,
        ways=draw(st.lists(way, max_size=5)),
        companies=draw(st.lists(banner, max_size=4)),
        job=pictures.JobSite(name=draw(TEXTS), place=draw(names), force=draw(TEXTS)),
    )


def some(kind, least=0, **fields):
    return st.lists(st.builds(kind, **fields), min_size=least, max_size=5)


def pair(values):
    return st.tuples(values, values)


CHARTS = st.builds(
    pictures.TreasuryChart,
    title=TEXTS,
    history=some(pictures.Balance, 1, minute=WHOLES, amount=WHOLES),
    forecast=some(pictures.Balance, minute=WHOLES, amount=WHOLES),
    dates=some(pictures.Date, minute=WHOLES, name=TEXTS),
    holds=TEXTS,
    dry=TEXTS,
)
COURSES = st.builds(
    pictures.BattleCourse,
    title=TEXTS,
    sides=pair(TEXTS),
    rounds=some(pictures.Standing, 1, casualties=pair(st.integers(0, 100)), positions=pair(WHOLES)),
    first=st.sampled_from([1, 10**9]),
)
SUBSECTORS = st.builds(
    pictures.Subsector,
    title=TEXTS,
    corner=st.just((95, 0)),
    worlds=some(pictures.Hex, column=st.just(99), row=st.integers(0, 2), name=TEXTS, dm=st.integers(-9_999, 9_999)),
)


@settings(max_examples=12)
@given(regions() | CHARTS | COURSES | SUBSECTORS)
def test_whatever_an_export_may_hold_is_drawn(picture):
    assert_apart(canvas_of(picture))
    assert len(picture.alt) <= pictures.ALT


def test_the_bot_starts_without_the_libraries_and_draws_with_no_home_to_write_in(tmp_path):
    script = """
import sys
import bot.cli, bot.pictures, cogs.company
from bot.rules.pictures import Place, RegionMap
from bot.rules.ruleset import rulesets
rulesets()
assert not {"matplotlib", "numpy", "networkx", "PIL"} & sys.modules.keys()
sys.stdout.buffer.write(bot.pictures.draw(RegionMap(title="Home", places=[Place(name="Eikby", x=0, y=0)])))
"""
    (home := tmp_path / "home").touch()  # nobody can make a folder in a file, not even root
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "MPL"))}
    environment = kept | {"HOME": str(home), "PYTHONPATH": str(Path(__file__).parents[2])}
    done = subprocess.run([sys.executable, "-c", script], env=environment, cwd=tmp_path, capture_output=True)
    assert done.stdout.startswith(b"\x89PNG"), done.stderr
