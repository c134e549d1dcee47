"""Play a scene in the sandbox, and photograph its cards into docs/images/: python -m scripts.screenshots"""

import asyncio
import random
import tempfile
from pathlib import Path

from bot.demo import Beat, Sandbox, sandbox
from bot.rules.ruleset import DEFAULT
from scripts.camera import photograph

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 1
RAVENS = "The Ravens"


async def play(table: Sandbox) -> None:
    async def type_in(who: str, command: str, picture: str = "", press: str = "", /, **options: object) -> None:
        await table.perform([Beat.model_validate({"who": who, "command": command, "options": options, "press": press})])
        if picture:
            viewer = table.gm if who == "gm" else table.player
            await photograph(table.env, table.channel, viewer, IMAGES / f"{picture}.png")

    await type_in("gm", "campaign start", "start", name="The Long Winter")
    await type_in("gm", "gm settlement", name="Eikby", size="City")
    await type_in("player", "sheet set", stat="IQ", value="12")
    await type_in("player", "company found", name=RAVENS)
    await type_in("player", "hire", "hire", role="scout")
    await type_in("player", "company show", "", "Hire")
    for role, name in (("infantry", "Ketil"), ("archer", "Signy"), ("surgeon", "Unnar")):
        await type_in("gm", "gm enlist", company=RAVENS, role=role, name=name)
    await type_in("player", "job search", "job", time="1", advertising=250)
    await type_in("player", "job list", "", "Accept")
    await type_in("player", "company show", "company")
    await type_in("player", "travel plan", "travel", distance=120, forced=True)
    await type_in("player", "company show", "", "March")
    await type_in("gm", "wound", "wound", merc="Ketil", damage=9)
    await type_in("gm", "wound", merc="Signy", damage=4)
    await type_in("player", "heal infirmary", "infirmary")
    await type_in("gm", "gm advance", "digest", unit="uke")
    await type_in("gm", "campaign schedule", "schedule", mode="auto", at="6pm", days="mon thu", timezone="Oslo")


async def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        async with sandbox(Path(home), DEFAULT, random.Random(SEED)) as table:
            await play(table)


if __name__ == "__main__":
    asyncio.run(main())
