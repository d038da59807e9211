"""The ways to play, by the names in `maps.modes`."""

from server.match.modes.ball import Ball
from server.match.modes.crown import Crown
from server.match.modes.custom import Custom
from server.match.modes.deathmatch import Deathmatch
from server.match.modes.gauntlet import Gauntlet
from server.match.modes.mode import Mode
from server.match.modes.rounds import Rounds, Teams

MODES: dict[str, type[Mode]] = {
    "rounds": Rounds,
    "teams": Teams,
    "deathmatch": Deathmatch,
    "ball": Ball,
    "crown": Crown,
    "gauntlet": Gauntlet,
    "custom": Custom,
}
