"""Settings, from the environment and from `.env` in the working folder."""

import logging
import os
import re
import stat
import sys
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.rules.report import Refusal
from bot.rules.ruleset import rulesets
from bot.rules.text import clean, listed, quoted
from bot.store import backup

log = logging.getLogger(__name__)

Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda text: text.strip().upper())]
ShardIds = Annotated[list[int], BeforeValidator(lambda text: text.replace(",", " ").split())]

_QUOTED_HOME = re.compile(r"""^\s*(?:export\s+)?SELLSWORD_HOME\s*=\s*(["'])(.*)\1""", re.I | re.M)
# A backslash that is not doubled, and that the reader of .env would take for an escape or drop.
_ESCAPES = {'"': re.compile(r"\\(?:[abfnrtv']|$)"), "'": re.compile(r"\\$")}
_HALF_A_SHARE = re.compile(r"\\\\[^\\]")
_VARIABLE = re.compile(r"%\w+%|^\$\w+")


def _folder(path: Path) -> Path:
    if re.search("[\x00-\x1f]", str(path)):
        raise ValueError("It has a control character, which is what a backslash can become between quotes")
    if (variable := _VARIABLE.search(str(path))) and not path.exists():
        raise ValueError(f"{variable[0]} is not expanded here. Write the whole path")
    return path


def _web_address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s<>]{1,500}", text):
        raise ValueError("It takes a web address that begins with https://")
    return text


def _games(text: str) -> list[str]:
    """Read a list of games, by their keys or their names, as keys."""
    keys = {name.lower(): game.key for game in rulesets().values() for name in (game.key, game.name)}
    names = [name.strip() for name in text.lower().split(",")]
    words = [word for name in names for word in ([name] if name in keys else name.split())]
    if not keys.keys() >= set(words):
        raise ValueError(f"It lists any of {listed(rulesets())}, with commas between them")
    return [keys[word] for word in words]


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    sellsword_home: Annotated[Path, AfterValidator(_folder)] = Field(
        default_factory=lambda: user_data_path("sellsword", appauthor=False)
    )
    backup_days: Annotated[int, Field(ge=0, le=3650)] = backup.DAYS
    sellsword_games: Annotated[list[str], BeforeValidator(_games), NoDecode] = Field([], validate_default=False)
    log_level: Level = "INFO"
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[ShardIds | None, NoDecode] = None
    operator_contact: Annotated[str, BeforeValidator(clean), Field(max_length=200)] = ""
    privacy_url: Annotated[str, BeforeValidator(str.strip), AfterValidator(_web_address)] = ""

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not set(self.shard_ids) <= set(range(self.shard_count or 0)):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and lists ids from 0 to one below it, as in 0,1")
        return self

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip() if self.discord_token else ""

    @property
    def home(self) -> Path:
        return self.sellsword_home.expanduser()


def _require_home_as_written() -> None:
    """Refuse a quoted Windows path in `.env`, which would be read as another path, or skipped."""
    file = Path(".env")
    if os.environ.get("SELLSWORD_HOME") or not file.is_file():
        return
    for quote, path in _QUOTED_HOME.findall(file.read_text(encoding="utf-8-sig")):
        if _ESCAPES[quote].search(path.replace("\\\\", "/")) or _HALF_A_SHARE.match(path):
            raise Refusal(
                f"SELLSWORD_HOME in .env is {quote}{path}{quote}, and between quotes a backslash begins an escape, "
                "such as \\n for a new line. Leave the quotes out, or write / for each backslash."
            )


def keep_token_private() -> None:
    """Make `.env` its owner's alone if it holds the token and every user can read it, as `cp` leaves it."""
    file = Path(".env")
    if sys.platform == "win32" or not file.is_file() or not file.stat().st_mode & stat.S_IROTH:
        return
    if any(
        key.upper() == "DISCORD_TOKEN" and value for key, value in dotenv_values(file, encoding="utf-8-sig").items()
    ):
        try:
            file.chmod(0o600)
        except OSError as error:
            log.warning("Every user can read the token in .env, and I cannot change that (%s)", error.strerror)
        else:
            log.warning("Every user could read the token in .env. Now only its owner can")


def read_config() -> Config:
    try:
        _require_home_as_written()
        return Config()
    except ValidationError as error:
        problem = error.errors()[0]
        setting = f"{str(problem['loc'][0]).upper()} cannot be {quoted(problem['input'])}. " if problem["loc"] else ""
        raise Refusal(f"{setting}{problem['msg'].removeprefix('Value error, ')}.") from None
    except UnicodeDecodeError:
        raise Refusal(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"Cannot read .env ({error.strerror}).") from None
