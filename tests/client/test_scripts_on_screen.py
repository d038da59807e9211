"""What a script shows, as the match screen draws it."""

import numpy as np

from server.scripting import budget
from tests.duels import arena
from tests.seeded_network import Network
from tests.staged import Staged

SCRIPT = """
function choose_spawn() return 15, 10 end
function think(tick)
    if tick == 1 then
        game.show_thing(game.make('flag', 8, 10), '', 'amber')
        game.show_thing(game.make('flag', 8, 16), '', 'azure')
    end
    game.show_way(0, game.wizard(0).health < 100 and 'Go' or nil, 15, 18)
end"""


def test_a_flag_has_its_side_s_colour_and_an_arrow_shows_the_way(window, monkeypatch):
    monkeypatch.setattr(budget.time, "thread_time", lambda: 0.0)
    field = arena(30, 22, script=SCRIPT, game="Test", game_teams=2)
    staged = Staged(Network([field], settings={"mode": "custom"}), window)

    def colours_at(*spots):
        staged.play(0.6, 0.1)
        staged.screen.on_draw()
        picture = np.asarray(window.capture(), int)
        pixels = (window.stage.camera.to_screen(*spot) for spot in spots)
        return [picture[picture.shape[0] - round(y), round(x), :3] for x, y in pixels]

    amber, azure, floor = colours_at((8.7, 9.05), (8.7, 15.05), (15.5, 12.82))
    staged.network.room.match.world.wizards[0].health = 99
    (arrow,) = colours_at((15.5, 12.82))
    window.hide_view()
    assert (amber[0] > amber[2] + 60, azure[2] > azure[0] + 60, arrow.sum() > floor.sum() + 150) == (True, True, True)
