"""The ways to play."""

from maps.modes import ModeName
from server.match.modes.deathmatch import Deathmatch
from server.match.modes.mode import Mode
from server.match.modes.rounds import Rounds
from server.match.modes.teams import Teams

MODES: dict[ModeName, type[Mode]] = {"rounds": Rounds, "teams": Teams, "deathmatch": Deathmatch}
