"""A dedicated server's settings."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from maps import storage
from maps.errors import UserError
from maps.model import ModeName
from maps.text import first_fault
from shared.sim.units import MAX_WIZARDS
from shared.wire.messages import DEFAULT_PORT, BotLevel


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SPELLBRINK_", extra="forbid")

    host: str | None = None
    port: Annotated[int, Field(ge=0, le=65535)] = DEFAULT_PORT
    data: Path = Field(default_factory=lambda: storage.home() / "server")
    map: list[str] = []
    mode: ModeName = "rounds"
    room_size: Annotated[int, Field(ge=1, le=MAX_WIZARDS)] = 8
    bots: Annotated[int, Field(ge=0, le=MAX_WIZARDS)] = 0
    bot_level: BotLevel = "normal"
    spells: Path | None = None


def read_settings(flags: dict[str, Any]) -> Settings:
    try:
        return Settings(**{key: value for key, value in flags.items() if value is not None})
    except ValidationError as error:
        raise UserError(first_fault(error)) from error
