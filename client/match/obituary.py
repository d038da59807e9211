"""A death in words: who, how, and with which spell."""

from collections.abc import Iterable
from typing import NamedTuple

from client.match.colours import colour_of, is_you, label_of
from client.match.looks import icon_of, look_of
from client.play.game import Game
from client.render.colours import WHITE, Colour, mix
from maps.tiles import Tile
from shared.sim.events import NO_SPELL, NO_THING, Cause, WizardDied

_PLACES: dict[int, str] = {Tile.LAVA: " into the lava", Tile.VOID: " into the void"}


class Phrase(NamedTuple):
    text: str
    colour: Colour | None = None
    """None for the plain words between the names."""
    icon: str = ""
    """It goes before the text."""


def obituary(game: Game, death: WizardDied) -> list[Phrase]:
    place = _PLACES.get(death.ground, "")
    if death.cause == Cause.UNFORCED:
        return [_subject(game, death.wizard), Phrase(f" fell{place}")]
    verb, rest = (" pushed ", place) if death.cause == Cause.KNOCKOUT and place else (" struck ", " down")
    victim = _subject(game, death.wizard)
    victim = victim._replace(text="you") if is_you(game, death.wizard) else victim
    sentence = [_subject(game, death.killer), Phrase(verb), victim]
    if death.spell != NO_SPELL:
        spell = game.book.spells[death.spell]
        means = Phrase(spell.name, mix(look_of(spell).colour, WHITE, 0.3), icon_of(spell))
        return [*sentence, Phrase(f"{rest} with "), means]
    if death.thing != NO_THING:
        return [*sentence, Phrase(f"{rest} with a {game.book.things[death.thing].key.replace('_', ' ')}")]
    return [*sentence, Phrase(rest)]


def as_text(phrases: Iterable[Phrase]) -> str:
    return "".join(phrase.text for phrase in phrases)


def _subject(game: Game, wizard_id: int) -> Phrase:
    return Phrase(label_of(game, wizard_id), colour_of(game, wizard_id))
