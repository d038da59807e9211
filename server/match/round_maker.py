"""Sets a round up: its map, its twists, its island, and the rules that its referee goes by."""

from random import Random

from server.match.dealing import Dealer
from server.match.ghosts import Ghosts
from server.match.island import Island
from server.match.map_script import MapScripts
from server.match.modes import MODES
from server.match.policy import Policy
from server.match.referee import Referee
from server.match.round import Outbox, Round
from server.match.scores import Scores
from server.match.seating import Seating, is_one_couch
from server.match.shop_clock import shop_seconds
from server.match.twists import TWISTS, TwistDeck, makeover_of
from shared.sim.spellbook import Spellbook
from shared.wire.messages import RoomSettings


class RoundMaker:
    def __init__(self, book: Spellbook, seating: Seating, outbox: Outbox, rng: Random) -> None:
        self.scripts = MapScripts()
        self._book, self._seating, self._outbox, self._rng = book, seating, outbox, rng
        self._twist_deck = TwistDeck(rng)

    def warmup(self, policy: Policy, settings: RoomSettings) -> Referee:
        round_ = self._round(0, Scores(self._seating), policy.today(), policy, settings)
        round_.enter("warmup", None)
        return self._referee(round_, settings, None, has_charms=False)

    def after(self, last: Referee, policy: Policy, settings: RoomSettings) -> Referee:
        """The round that follows this one, or the warm-up. It begins with its shop."""
        number = last.round.number + 1
        day = last.round.day if number > 1 else policy.today()
        shop_s = shop_seconds(self._seating, number)
        round_ = self._round(number, last.round.scores, day, policy, settings)
        round_.enter("shop", shop_s)
        has_charms = settings.charms and policy.has_shop(MODES[settings.mode])
        return self._referee(round_, settings, last if number > 1 else None, has_charms=has_charms)

    def _round(self, number: int, scores: Scores, day: str, policy: Policy, settings: RoomSettings) -> Round:
        hosted, seating = policy.maps[settings.map], self._seating
        rng = Random(f"{day} {settings.map} {number}") if MODES[settings.mode].is_daily else self._rng
        if hosted.style:
            hosted = policy.fresh_map(hosted, rng)
        seating.dismiss_extras()
        twists = self._twist_deck.for_round(settings.twists, number)
        held, makeover = number > 0, makeover_of(twists)
        seating.part_couches()
        if (hosted.arena.fog or makeover.brings_fog) and not is_one_couch(seating.players):
            seating.unite_couches()
        seating.balance_bots()
        island = Island(hosted, self._book, seating.players, seating.team_count, rng, held=held, makeover=makeover)
        return Round(number, island, seating, scores, self._outbox, rng, day, twists)

    def _referee(self, round_: Round, settings: RoomSettings, last: Referee | None, *, has_charms: bool) -> Referee:
        script = self.scripts.rules_for(round_, settings.mode)
        mode = last.mode.followed_by(round_) if last else MODES[settings.mode](round_)
        others = [
            script,
            Ghosts(round_) if settings.ghosts else None,
            Dealer(round_, mode.charms_due) if has_charms else None,
            *(TWISTS[key](round_) for key in round_.twists),
        ]
        return Referee(round_, mode, [rules for rules in others if rules])
