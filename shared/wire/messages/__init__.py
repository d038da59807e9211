"""The control messages, each declared once with its bounds. They travel over TLS as msgpack maps.

A new one is a class in `from_client` or `from_server`, and a name in one of the unions at the end of that file.
"""

# ruff: noqa: F403
from shared.wire.messages.causes import *
from shared.wire.messages.choices import *
from shared.wire.messages.fields import *
from shared.wire.messages.from_client import *
from shared.wire.messages.from_server import *
from shared.wire.messages.message import *
from shared.wire.messages.room_state import *
