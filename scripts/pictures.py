"""Makes the pictures in the README and the docs. Matches are seeded, and a bot plays for you. Needs no display.

python -m scripts.pictures [wizards] [menu] [editor] [replay] [screens] [fight]
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

os.environ["ARCADE_HEADLESS"] = "True"  # arcade reads this as it is imported.

from PIL import Image

from client.editor.screen import EditorScreen
from client.replays.viewer import ViewerScreen
from client.screens.menu import MenuScreen
from client.ui.screen import Screen
from client.window import GameWindow
from maps import catalog
from scripts.art.cutouts.sheet import Sheet
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from shared.wire.messages import Buy, SetReady
from tests import replays
from tests.seeded_network import Network
from tests.staged import Staged

DOCS = Path(__file__).parent.parent / "docs"
SEED = 5
SECONDS = 6
FRAMES_PER_S = 15
_MAPS = "brink", "caldera", "clockwork", "crypt", "maelstrom", "pinball"


def wizards(window: GameWindow) -> None:
    window.apply(window.settings.changed(reduced_motion=True))
    window.show_view(Sheet(window))
    window.capture().save(DOCS / "wizards.webp", quality=92)


def menu(window: GameWindow) -> None:
    _photograph(window, MenuScreen(window), "menu")


def editor(window: GameWindow) -> None:
    _photograph(window, EditorScreen(window, "foundry"), "editor")


def replay(window: GameWindow) -> None:
    with tempfile.TemporaryDirectory() as folder, replays.opened(Path(folder), replays.short_match()) as opened:
        _photograph(window, ViewerScreen(window, opened, print, from_s=6), "replay")
        window.hide_view()


def _photograph(window: GameWindow, screen: Screen, name: str) -> None:
    window.show_view(screen)
    for _ in range(15):
        screen.on_update(1 / 30)
    window.capture().save(DOCS / f"{name}.webp", quality=75)


def screens(window: GameWindow) -> None:
    network = Network([catalog.playable(name) for name in _MAPS], seed=SEED, settings={"bots": 6})
    staged, match = Staged(network, window), network.room.match
    staged.screen.hud.open("room")
    for _ in range(len(_MAPS) + 1):  # The maps' pictures are asked for as they are drawn.
        staged.play(0.5, frame_s=0.1)
        room = window.capture()
    room.save(DOCS / "room.webp", quality=88)

    staged.send(SetReady())
    staged.play_until(lambda: match.phase == "shop", frame_s=0.1)
    staged.send(Buy(spell="mirror"))
    staged.play(5, frame_s=0.1)
    for _ in range(11):
        staged.play(0.1, frame_s=1 / 30)
        shop = window.capture()
    shop.save(DOCS / "shop.webp", quality=88)


def fight(window: GameWindow) -> None:
    network = Network(seed=SEED, settings={"bots": 8}, quick_start=True)
    staged, match, roster = Staged(network, window), network.room.match, network.room.roster
    bot = Bot(match.seats[staged.game.me], SKILLS["hard"], Random(SEED), shops=False)
    roster.inputs = lambda inputs=roster.inputs: inputs() | {bot.seat.id: bot.next_input(match)}
    staged.screen.controls.intent = lambda *_: getattr(match.world.wizards.get(staged.game.me), "input", staged.intent)
    staged.play_until(lambda: match.phase == "fight")
    staged.play(1)

    frames, liveliest = [], (0, Image.Image())
    for _ in range(SECONDS * FRAMES_PER_S):
        staged.play(1 / FRAMES_PER_S)
        picture, frame = window.capture(), staged.screen.frame
        frames.append(picture.resize((720, 405), Image.Resampling.LANCZOS))
        in_full_flight = {row.spell for row in frame.entities if 0.3 < row.age < 0.95}
        poses = {it.stance.pose for it in staged.screen.scene.wizards.puppets.values() if not it.flash}
        liveliest = max(liveliest, (len(in_full_flight) + len(poses), picture), key=lambda pair: pair[0])
    liveliest[1].save(DOCS / "screenshot.png", optimize=True)
    frames[0].save(
        DOCS / "match.webp", save_all=True, append_images=frames[1:], duration=1000 // FRAMES_PER_S, quality=35
    )


def main() -> None:
    window = GameWindow(visible=False)
    for make in (wizards, menu, editor, replay, screens, fight):
        if make.__name__ in sys.argv or len(sys.argv) == 1:
            window.apply(window.settings.changed(quality="high", reduced_motion=False))
            make(window)
    window.hide_view()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPELLBRINK_HOME"] = home
        main()
