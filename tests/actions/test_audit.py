"""What the check of a restored campaign relies on: references that are typed, and destructive calls that say so."""

import ast
import importlib
import re
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from bot.actions import audit
from bot.rules.action import Call, action_of
from bot.rules.records import KINDS
from bot.rules.ruleset import rulesets

ROOT = Path(__file__).parents[2]

# Named as kinds of record are, and need none: the weather's term in a battle's light; the route of a journey's
# leg, which a GM may remove; the force on a route or a job, which is gone once it is beaten; and the
# minutes at which a company last met each incident.
# A career's battles are a count.
NO_REFERENCES = {"battles", "weather", "route", "routes", "force", "incidents", "standing"}
MAY_BE_GONE = {"Jarl.lord"}  # a GM may remove that lord, and the Jarl keeps their name


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
        for field in annotation.model_fields.values():
            yield from models_in(field.annotation)
    for inner in get_args(annotation):
        yield from models_in(inner)


@pytest.mark.parametrize("ruleset", rulesets())
def test_references_name_kinds_that_exist_and_no_number_named_for_a_kind_is_left_untyped(ruleset):
    kinds = {*KINDS[None], *KINDS[ruleset]}
    for model in {model for kind in kinds for model in models_in(rulesets()[ruleset].record_class(kind))}:
        path = model.__name__
        referred = audit._referred(model)
        assert set(referred.values()) - {None} <= kinds, path
        for name, field in model.model_fields.items():
            if (
                name.removesuffix("s") in kinds
                and name not in NO_REFERENCES
                and f"{path}.{name}" not in MAY_BE_GONE
                and re.search(r"\bint\b", str(field.annotation).partition("bot.")[0])
            ):
                assert name in referred, f"{path}.{name}"


def confirmations():
    """The action behind the yes of each question in the source, and the names of the arguments that it is given."""
    for path in (ROOT / "bot").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "yes=offer(" not in source:
            continue
        module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.keyword) and node.arg == "yes" and ast.unparse(node.value).startswith("offer("):
                _, function, *positional = node.value.args
                target = action_of(eval(ast.unparse(function), vars(module)))
                names = [*list(target.signature.parameters)[: len(positional)], *(k.arg for k in node.value.keywords)]
                yield target, names


def test_the_yes_of_every_question_is_declared_destructive():
    found = {
        target.name: target.destroys(Call(action=target.name, args=dict.fromkeys(names)))
        for target, names in confirmations()
    }
    assert len(found) > 10
    assert [name for name, declared in found.items() if not declared] == []
