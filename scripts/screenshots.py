"""Play a scene in the sandbox, and photograph its cards into docs/images/: python -m scripts.screenshots"""

import asyncio
import random
import tempfile
from pathlib import Path

from bot.demo import Beat, Sandbox, named_scene, sandbox
from bot.rules.ruleset import DEFAULT
from scripts.camera import photograph

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED, WORLD_SEED, SAGA_SEED = 1, 1, 4
PHONE = 420  # pixels
MOST_DAYS, MOST_UKES = 20, 13
SHORT_DIGEST = 1100  # characters
RAVENS = "The Ravens"


async def shoot(table: Sandbox, who: str, picture: str) -> None:
    viewer = table.gm if who == "gm" else table.player
    await photograph(table.env, table.channel, viewer, IMAGES / f"{picture}.png", PHONE)


async def type_in(
    table: Sandbox, who: str, command: str, picture: str = "", press: str = "", /, **options: object
) -> None:
    await table.perform([Beat.model_validate({"who": who, "command": command, "options": options, "press": press})])
    if picture:
        await shoot(table, who, picture)


async def keep_books(table: Sandbox) -> None:
    await type_in(table, "gm", "campaign start", "start", name="The Long Winter")
    await type_in(table, "gm", "gm settlement", name="Eikby", size="City")
    await type_in(table, "player", "sheet set", stat="IQ", value="12")
    await type_in(table, "player", "company found", name=RAVENS)
    await type_in(table, "player", "hire", "hire", role="scout")
    await type_in(table, "player", "company show", "", "Hire")
    for role, name in (("infantry", "Ketil"), ("archer", "Signy"), ("surgeon", "Unnar")):
        await type_in(table, "gm", "gm enlist", company=RAVENS, role=role, name=name)
    await type_in(table, "player", "job search", "job", time="1", advertising=250)
    await type_in(table, "player", "job list", "", "Accept:")
    await type_in(table, "player", "inbox", "", "March")
    await type_in(table, "gm", "wound", "wound", merc="Ketil", damage=9)
    await type_in(table, "gm", "wound", merc="Signy", damage=4)
    await type_in(table, "player", "heal infirmary", "infirmary")
    await type_in(table, "gm", "gm advance", "digest", unit="uke")
    await type_in(table, "gm", "campaign schedule", "schedule", mode="auto", at="6pm", days="mon thu", timezone="Oslo")


async def found(table: Sandbox, who: str, name: str, background: str, duty: str) -> None:
    await table.perform([Beat(who=who, command="company found", options={"name": name}, choose=background)])
    await type_in(table, who, "company lieutenant", duty=duty)


async def live(table: Sandbox) -> None:
    await type_in(table, "gm", "campaign start", name="The Long Winter", world=True)
    await found(table, "gm", "Iron Band", "Pardoned outlaw", "everything")
    await found(table, "player", RAVENS, "Old sergeant", "battles")
    await type_in(table, "gm", "campaign schedule", mode="auto", every="1d")
    await type_in(table, "player", "inbox", "inbox")
    await table.perform([Beat(who="player", command="map", choose="Eikby")])
    await shoot(table, "player", "travel")
    await type_in(table, "player", "inbox", "", "Accept:")
    await type_in(table, "player", "inbox", "", "March")
    await table.env.advance_time(86_400)
    card = (await table.player.slash(table.channel, "map")).response
    assert card
    (IMAGES / "map.png").write_bytes(await card.attachments[0].read())
    for _ in range(MOST_DAYS):
        await table.env.advance_time(86_400)
        digest = table.channel.last_message
        text = str(digest and digest.embeds[0].description)
        if "News" in text and "To decide" in text and "•" in text and len(text) < SHORT_DIGEST:
            return await shoot(table, "player", "day")
        await type_in(table, "player", "inbox", "", "Accept and march")
    raise SystemExit("No short digest had both news and an incident: try another WORLD_SEED.")


async def saga(table: Sandbox) -> None:
    """Let three lieutenants play a saga, and keep the picture of its last card."""
    await type_in(table, "gm", "campaign start", name="The Long Winter", world=True)
    for name, background in (
        (RAVENS, "Old sergeant"),
        ("Iron Band", "Pardoned outlaw"),
        ("The Otters", "Field surgeon"),
    ):
        await found(table, "gm", name, background, "everything")
    for _ in range(MOST_UKES):
        await type_in(table, "gm", "gm advance", unit="uke")
        last = table.channel.last_message
        if last and last.attachments and "King" in str(last.embeds[0].title):
            (IMAGES / "crowning.png").write_bytes(await last.attachments[0].read())
            return
    raise SystemExit("The saga did not end.")


async def game_night(table: Sandbox) -> None:
    """Play the demo's night as far as its second round, whose card has two deeds."""
    for beat in named_scene("night").beats:
        await table.perform([beat])
        if beat.when == "Same again":
            break
    await shoot(table, "gm", "night")


async def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    for play, channel, seed in (
        (keep_books, DEFAULT, SEED),
        (live, DEFAULT, WORLD_SEED),
        (saga, DEFAULT, SAGA_SEED),
        (game_night, "night", named_scene("night").seed),
    ):
        with tempfile.TemporaryDirectory() as home:
            async with sandbox(Path(home), channel, random.Random(seed), pass_time_button=False) as table:
                await play(table)


if __name__ == "__main__":
    asyncio.run(main())
