"""Makes the README's screenshot and animation from a seeded match, in which a bot plays "You". Needs no display.

python -m scripts.pictures
"""

import os
import tempfile
from pathlib import Path
from random import Random

os.environ["ARCADE_HEADLESS"] = "True"  # arcade reads this as it is imported.

from PIL import Image

from client.window import GameWindow
from server.bots.bot import Bot
from server.bots.skill import SKILLS
from tests.seeded_network import Network
from tests.staged import Staged

DOCS = Path(__file__).parent.parent / "docs"
SEED = 5
SECONDS = 6
FRAMES_PER_S = 15


def main() -> None:
    window = GameWindow(visible=False)
    window.apply(window.settings.changed(quality="high", reduced_motion=False))
    network = Network(seed=SEED, settings={"bots": 8}, quick_start=True)
    staged = Staged(network, window, name="You")
    match = network.room.match
    bot = Bot(match.seats[staged.game.me], SKILLS["hard"], Random(SEED), shops=False)
    staged.server_link.inputs.take = lambda take=staged.server_link.inputs.take: (take(), bot.next_input(match))[1]
    staged.screen.controls.intent = lambda *_: getattr(match.world.wizards.get(staged.game.me), "input", staged.intent)
    staged.play_until(lambda: match.phase == "fight")
    staged.play(1)

    frames, liveliest = [], (0, Image.Image())
    for _ in range(SECONDS * FRAMES_PER_S):
        staged.play(1 / FRAMES_PER_S)
        picture, frame = window.capture(), staged.screen.frame
        frames.append(picture.resize((640, 360), Image.Resampling.LANCZOS))
        in_full_flight = {row.spell for row in frame.entities if 0.3 < row.age < 0.95}
        liveliest = max(liveliest, (len(in_full_flight), picture), key=lambda pair: pair[0])
    liveliest[1].save(DOCS / "screenshot.png", optimize=True)
    frames[0].save(
        DOCS / "match.webp", save_all=True, append_images=frames[1:], duration=1000 // FRAMES_PER_S, quality=45
    )
    window.hide_view()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPELLBRINK_HOME"] = home
        main()
