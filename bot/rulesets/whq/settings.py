"""The optional rules."""

from pydantic import Field

from bot.rules import tables


class Settings(tables.Settings):
    characteristics: bool = Field(description="Roll a distinguishing characteristic for each new mercenary")
    corrections: bool = Field(description="Give the profiles the armour of the text's closing note")
    female_penalty: bool = Field(description="Apply the text's penalty for a female Warrior on the Hiring Table")
