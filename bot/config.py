"""Settings, from the environment and from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, PositiveInt, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.rules.report import Refusal
from bot.rules.text import quoted

Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda text: text.strip().upper())]
ShardIds = Annotated[list[int], BeforeValidator(lambda text: text.replace(",", " ").split())]


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    sellsword_home: Path = Field(default_factory=lambda: user_data_path("sellsword", appauthor=False))
    log_level: Level = "INFO"
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[ShardIds | None, NoDecode] = None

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


def read_config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        problem = error.errors()[0]
        setting = f"{str(problem['loc'][0]).upper()} cannot be {quoted(problem['input'])}. " if problem["loc"] else ""
        raise Refusal(f"{setting}{problem['msg'].removeprefix('Value error, ')}.") from None
    except UnicodeDecodeError:
        raise Refusal(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"Cannot read .env ({error.strerror}).") from None
