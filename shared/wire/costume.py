"""What a player can wear and show. None of it changes a match."""

from typing import Literal, get_args

EmoteName = Literal["wave", "laugh", "sulk", "cheer"]
EMOTES: tuple[EmoteName, ...] = get_args(EmoteName)

Hat = Literal[
    "floppy", "moon", "jester", "horns", "candle", "stovepipe", "sprout", "pumpkin",
    "tricorn", "nest", "plume", "duck", "books", "toadstool", "volcano", "steeple",
]  # fmt: skip
HATS: tuple[Hat, ...] = get_args(Hat)
STARTING_HATS = HATS[:8]
"""The others are earned. The record is the player's own file, so a server takes their word for it."""
