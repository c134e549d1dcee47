"""Buttons that an earlier release posted."""

import discord
import pytest

from bot.rules.action import Call
from bot.rules.report import Choice
from bot.ui import addresses
from tests.harness import Card


def test_the_forms_of_button_ids_never_change():
    call = Call(action="merc.dismiss", args={"merc": 3})
    forms = {
        "7:42:0": addresses.stored(7, 42, 0),
        'do:7:0:1:merc.dismiss::{"merc":3}': addresses.carried(7, 0, Choice(label="Dismiss", call=call)),
        'page:7:2:merc.dismiss:{"merc":3}': addresses.paging(7, 2, call),
    }
    assert list(forms) == list(forms.values())
    assert [addresses.parse(form, "", None).call for form in forms] == [addresses.StoredChoice(42, 0), call, call]


async def press(table, custom_id):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    await table.env.bot.get_channel(table.channel.id).send(view=view)
    result = await table.player.actor.click(table.channel.last_message, custom_id=custom_id)
    return Card(result.response)


@pytest.mark.parametrize(
    "custom_id",
    [
        "do:1:0:1:company.gone::{}",
        'do:1:0:1:company.spend::{"amount":5,"note":"Ale","lost":1}',
        'do:1:0:1:company.spend::{"amount":5}',
        'do:1:0:1:company.spend::{"amount":"much","note":"Ale"}',
        'ask:do:1:0:1:company.spend:reason:{"amount":5}',
        "page:1:2:company.gone:{}",
        "1:2:0",
    ],
)
async def test_a_button_whose_action_has_gone_or_changed_says_so_and_offers_the_inbox(ravens, custom_id):
    ravens.sql("UPDATE journal SET report = json_set(report, '$.choices[0].call.action', 'company.gone') WHERE id = 2")
    before = ravens.dump()
    card = await press(ravens, custom_id)
    assert card.private and card.title == "That button is out of date" and ravens.dump() == before
    assert (await ravens.player.press(card, "Inbox")).title == (await ravens.player("inbox")).title
