"""What all messages share, and their way to and from bytes."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from shared.base.text import first_fault
from shared.wire.framing import ProtocolError, frame, pack

MessageT = TypeVar("MessageT")


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def encode(message: Message) -> bytes:
    return frame(pack(message.model_dump()))


def decode(fields: dict[str, Any], kinds: TypeAdapter[MessageT]) -> MessageT:
    try:
        return kinds.validate_python(fields)
    except ValidationError as error:
        raise ProtocolError(f"a bad message: {first_fault(error)}") from error
