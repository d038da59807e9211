"""Asks a server how it is, without joining."""

import asyncio
import time
from typing import NamedTuple

from shared.base.errors import UserError
from shared.net.destination import Destination, invite_secret
from shared.net.dialling import dial
from shared.wire import messages
from shared.wire.framing import Deframer, ProtocolError, unpack
from shared.wire.messages import AskStatus, Goodbye, ServerStatus

_ANSWER_TIMEOUT_S = 4.0


class Answer(NamedTuple):
    status: ServerStatus
    round_trip_s: float


async def ask_status(where: Destination) -> Answer:
    deframer = Deframer(messages.MAX_SERVER_MESSAGE_BYTES)
    async with dial(where) as stream:
        asked_at = time.perf_counter()
        stream.writer.write(messages.encode(AskStatus(invite=invite_secret(where))))
        try:
            async with asyncio.timeout(_ANSWER_TIMEOUT_S):
                while data := await stream.reader.read(65536):
                    for payload in deframer.feed(data):
                        match messages.decode(unpack(payload), messages.FROM_SERVER):
                            case ServerStatus() as status:
                                return Answer(status, time.perf_counter() - asked_at)
                            case Goodbye(reason=reason):
                                raise UserError(reason)
        except ProtocolError as error:
            raise UserError(f"{where} is not a Spellbrink server: {error}.") from error
        except OSError:
            pass
    raise UserError(f"{where} did not answer.")
