"""The `relay` setting: which relay, if any, may put two machines in touch when no port is open."""

import os
import re
from typing import Annotated

from pydantic import AfterValidator

from shared.base.errors import UserError

OFF = "off"
PUBLIC = "public"
"""A host uses the relays that iroh's makers run, and a guest whichever relay the invite names."""
PUBLIC_DOMAIN = ".relay.n0.iroh.link."
MAX_HOST_CHARS = 48
"""With the port. A longer one would not fit in an invite."""

_USUAL_PORTS = {"http": "80", "https": "443"}


def parse_relay(typed: str) -> str:
    """OFF, PUBLIC, or a URL in its one spelling. Raises ValueError."""
    text = typed.strip().lower()
    if text in (OFF, PUBLIC):
        return text
    found = re.fullmatch(r"(https?)://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::([1-9][0-9]{0,4}))?/?", text[:300])
    if found is None or int(found[3] or 0) > 65535:
        raise ValueError("write off, public, or a relay's URL such as https://relay.example.org")
    place = found[2] if found[3] in (None, _USUAL_PORTS[found[1]]) else f"{found[2]}:{found[3]}"
    if len(place) > MAX_HOST_CHARS:
        raise ValueError(f"a relay's name and port have at most {MAX_HOST_CHARS} characters, to fit in an invite")
    return f"{found[1]}://{place}"


RelaySetting = Annotated[str, AfterValidator(parse_relay)]


def chosen_relay(otherwise: str = PUBLIC) -> str:
    """For the game and the tools: the environment beats the player's settings."""
    try:
        return parse_relay(os.environ.get("SPELLBRINK_RELAY", "").strip() or otherwise)
    except ValueError as error:
        raise UserError(f"SPELLBRINK_RELAY: {error}") from error


def relay_name(relay: str) -> str:
    """For the middle of a sentence."""
    if relay == PUBLIC or relay.endswith(PUBLIC_DOMAIN):
        return "iroh's public relay"
    return f"the relay at {relay.partition('://')[2]}"
