"""What a timeline shows: rounds, deaths and scores. They are stored apart, to be listed without playing the match."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from shared.replay.moment import Moment
from shared.replay.tables import LAST_TICK
from shared.sim.events import WizardDied
from shared.wire.display import Line
from shared.wire.messages import Color

_CAUSES = "knockout", "spell", "unforced"
_Place = Annotated[float, Field(ge=-512, le=512)]


class Mark(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False)

    tick: Annotated[int, Field(ge=0, le=LAST_TICK)]
    kind: Literal["round", "death", "score"] | Line
    """One of any other kind is from a newer game."""
    round: Annotated[int, Field(ge=0, lt=2**48)]
    text: Line = ""
    """The round's heading, the name of the dead, or the score's title."""
    killer: Line | None = None
    cause: Line = ""
    color: Color | None = None
    """Of whoever it counts for."""
    place: tuple[_Place, _Place] | None = None


def marks_of(moment: Moment, before: Moment | None) -> list[Mark]:
    room, marks = moment.standing.room, []
    if before is None or before.standing.room.round != room.round:
        marks.append(Mark(tick=moment.tick, kind="round", round=room.round, text=room.display.heading))
    for event in moment.events:
        if type(event) is WizardDied:
            # The seats as they were, since one may go with its wizard's death.
            seats = {seat.id: seat for source in (moment, before or moment) for seat in source.standing.room.seats}
            victim, killer = seats.get(event.wizard), seats.get(event.killer)
            mark = Mark(
                tick=moment.tick,
                kind="death",
                round=room.round,
                text=victim.name if victim else "Someone",
                killer=killer.name if killer else None,
                cause=_CAUSES[event.cause],
                color=room.color_of(killer) if killer else None,
                place=(round(event.x, 1), round(event.y, 1)),
            )
            marks.append(mark)
    for highlight in moment.highlights:
        if highlight.place:
            scorer = next((seat for seat in room.seats if seat.team == highlight.side), None)
            color, (x, y) = room.color_of(scorer) if scorer else None, highlight.place
            place = round(x, 1), round(y, 1)
            marks.append(
                Mark(tick=moment.tick, kind="score", round=room.round, text=highlight.title, color=color, place=place)
            )
    return marks
