"""The levels differ in how quickly a bot reacts and how well it aims, never in what it may do."""

from dataclasses import astuple, dataclass

from shared.wire.messages import BotLevel


@dataclass(frozen=True)
class Skill:
    reaction_s: float
    """How old a danger must be before it is noticed, and about how long a ready spell lies unused."""
    aim_error_degrees: float
    lead_share: float
    """How much of a target's movement the aim allows for."""


SKILLS: dict[BotLevel, Skill] = {
    "easy": Skill(reaction_s=1.1, aim_error_degrees=20, lead_share=0.2),
    "normal": Skill(reaction_s=0.35, aim_error_degrees=6, lead_share=0.7),
    "hard": Skill(reaction_s=0.15, aim_error_degrees=1.5, lead_share=0.95),
}


def skill_at(grade: float) -> Skill:
    """Grade 0 is `easy`, 1 is `normal` and 2 is `hard`. Each step between or below them is by an equal factor."""
    low, high = (SKILLS["easy"], SKILLS["normal"]) if grade < 1 else (SKILLS["normal"], SKILLS["hard"])
    share = grade if grade < 1 else grade - 1
    return Skill(*(one * (other / one) ** share for one, other in zip(astuple(low), astuple(high), strict=True)))
