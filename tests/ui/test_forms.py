from random import Random

import pytest

from bot.actions import companies, mercs
from bot.rules.report import Refusal
from bot.ui import addresses
from bot.ui.store_actions import campaigns
from tests.direct import GM, Recorder, act, runner_in


async def test_a_form_books_once_though_its_button_works_again(tmp_path):
    """A form stays open when Discord hears no answer in time, and its user submits it again."""
    runner, answer = runner_in(tmp_path, Random(1)), Recorder()
    await act(runner, campaigns.start, "whq", None, None)
    await act(runner, companies.found, "Grimwald")
    await act(runner, mercs.enlist, "Grimwald", "Scout", "Udo", 1, {})
    button = 'ask:do:1:0:0:whq.kill:gold:{"merc":1}'
    first, second = addresses.of_form(button), addresses.of_form(button)
    assert len(first) <= len(button)

    await runner.act(GM, addresses.parse_form(first, "7:None", ["55"]), answer)
    with pytest.raises(Refusal, match="used already"):
        await runner.act(GM, addresses.parse_form(first, "7:None", ["55"]), answer)
    await runner.act(GM, addresses.parse_form(second, "7:None", ["55"]), answer)
    assert "110 gold" in answer.card.embed.description
    await runner.close()
