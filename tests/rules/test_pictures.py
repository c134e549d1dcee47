import pytest
from pydantic import ValidationError

from bot.rules.pictures import ALT, Hex, Place, RegionMap, Subsector
from bot.rules.report import EVERYONE, GMS, Report, company_only
from bot.rules.text import bold
from scripts import gallery

MAP = gallery.showpiece()
KINDS = MAP, gallery.subsector(["Oss"], 1), gallery.treasury(3), gallery.battle(("Us", "Them"), [(10, 15)], [1])


def test_each_kind_comes_back_from_the_journal_as_it_was():
    told = Report(title="Look", pictures=KINDS)
    assert Report.model_validate_json(told.model_dump_json(exclude_defaults=True)) == told


def test_a_picture_for_some_is_a_secret_of_its_report():
    assert not Report(title="Look", pictures=[MAP]).has_secrets
    assert Report(title="Look", pictures=[MAP.but(audience=GMS)]).has_secrets


@pytest.mark.parametrize("audience", [EVERYONE, company_only(1)])
def test_only_a_map_for_the_gms_may_hold_a_force(audience):
    secret = gallery.for_the_gm(MAP).model_dump()
    assert RegionMap(**secret).audience == GMS
    for without in ({"job": None}, {"ways": ()}):
        with pytest.raises(ValidationError, match="only a map for the GMs"):
            RegionMap(**secret | without | {"audience": audience})


@pytest.mark.parametrize(
    "places", [MAP.places[1:], MAP.places * 7, [*MAP.places, {"name": "Far", "x": float("nan"), "y": 0}]]
)
def test_a_map_that_could_not_be_drawn_is_refused(places):
    with pytest.raises(ValidationError):
        RegionMap(**MAP.model_dump() | {"places": places})


def test_a_world_must_lie_in_its_subsector():
    with pytest.raises(ValidationError, match="outside"):
        Subsector(title="Near", corner=(1, 1), worlds=[Hex(column=9, row=1, name="Oss", dm=0)])


def test_a_label_is_one_short_plain_line():
    assert Place(name=f"{bold('Eik')}\nby", x=0, y=0).name == "Eik by"
    assert len(Place(name="x" * 9_000, x=0, y=0).name) == 120


def test_alt_text_begins_with_what_matters_and_fits_discord():
    assert "The Ravens: between Eikby and Ulvfoss. The job, Hunt the raiders, is at Trollskar." in MAP.alt
    assert "The journey: Eikby to Ulvfoss, Ulvfoss to Trollskar." in MAP.alt
    assert len(KINDS[1].alt) == ALT and "you are here" in KINDS[1].alt[:130]
    assert "Casualties of Them: 15%. Position of Us: 1." in KINDS[3].alt
