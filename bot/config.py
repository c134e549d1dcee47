"""Settings, from the environment and from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, PositiveInt, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

Level = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]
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
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one below it")
        return self

    @property
    def home(self) -> Path:
        return self.sellsword_home.expanduser()
