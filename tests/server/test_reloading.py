"""A running server takes up the host's files, and drains."""

import asyncio
import os
from pathlib import Path
from unittest import mock

import pytest
import tomli_w

from maps import file
from server.admission.admission import Admission
from server.admission.bans import Bans, player_id
from server.invites.keys import KeyStore
from server.operation.config import read_config
from server.operation.draining import Drain
from server.operation.map_folder import MapFolder
from server.operation.reloading import NEED_A_RESTART, Reloader
from server.operation.settings import Settings, read_settings
from shared.base.errors import UserError
from shared.wire.messages import Configure, Leave, SetReady
from tests.duels import arena
from tests.hosting import cause, cut_off, small_network
from tests.patience import PATIENCE_S

KEY = b"k" * 16


class Host:
    """Their files, and a server on the in-memory network. It is its own worker."""

    fresh_map = None

    def __init__(self, folder):
        self.folder, self.deaths = folder, 0
        for name in "AB":
            file.save(arena(20, 20, name=name), folder / f"{name}.toml")
        self.write("")

    async def start(self):
        def read():
            return read_settings({"config": self.folder / "server.toml"})

        config, keys = await read_config(read(), self.call), KeyStore(self.folder / "invite.toml")
        admission = Admission(bans=Bans(self.folder / "bans.toml"), keys=keys)
        self.network = small_network(admission, [hosted.arena for hosted in config.named_maps])
        self.hub = self.network.hub
        self.reloader = Reloader(self.hub, config, MapFolder(self.folder / "maps"), self, read)

    async def call(self, job, *arguments):
        if self.deaths:
            self.deaths -= 1
            raise ChildProcessError("the worker process ended in the middle of a job")
        return job(*arguments)

    def write(self, text):
        (self.folder / "server.toml").write_text(text if "map =" in text else f'map = ["A.toml"]\n{text}')

    def drop_in(self, name, **fields):
        file.save(arena(20, 20, name=name, **fields), self.folder / "maps" / f"{name.lower()}.toml")

    async def reload(self, text=""):
        self.write(text)
        notes = await self.reloader.reload()
        self.network.run(0.3)
        return notes

    async def look(self, times=1):
        for _ in range(times):
            await self.reloader.refresh_maps()
        self.network.run(0.1)
        return list(self.hub.policy.maps)

    def begin_match(self, room=""):
        players = [self.network.join(room=room) for _ in range(2)]
        for player in players:
            player.link.send(SetReady())
        self.network.run_until(lambda: players[0].game.room.phase == "shop")
        return players


@pytest.fixture
async def host(tmp_path):
    host = Host(tmp_path)
    await host.start()
    return host


async def test_a_reload_takes_up_the_config_the_password_the_bans_and_the_maps_and_drops_nobody(host):
    ann, eve = host.network.join(name="Ann"), host.network.join(name="Eve", key=KEY)
    invite = host.hub.admission.keys.keys().secret
    (host.folder / "bans.toml").write_text(f'format = 1\n[[bans]]\nplayer = "{player_id(KEY).upper()}"')
    (host.folder / "rules.toml").write_text("[gold]\nto_start = 77")
    host.drop_in("Fresh")
    notes = await host.reload(
        'map = ["B.toml"]\nname = "New"\nmotd = "Be kind."\npassword = "sesame"\nmax_players = 4\nport = 1\n'
        'rounds = 3\ncharms = false\ntwist = "fog"\nspells = "rules.toml"'
    )
    assert (cause(ann), cause(eve), ann.heard()[-1], ann.game.choices.motd) == (None, None, "Be kind.", "Be kind.")
    assert (list(ann.game.choices.maps), ann.game.terrain.arena.name) == (["B", "Fresh"], "B")
    assert [note.split(";")[0].split(":")[-1] for note in notes] == [
        "a change to port needs a restart",
        "the password changed, so the invite has ended",
        " Eve",
    ]
    tries = {}, {"invite": bytes.fromhex(invite)}, {"password": "sesame", "key": KEY}
    assert [cause(host.network.join(**hello)) for hello in tries] == ["password", "old_invite", "banned"]
    assert KeyStore(host.folder / "invite.toml", "sesame").secret == host.hub.admission.keys.secret

    new = host.network.join(password="sesame", room="new")
    settings, status = new.game.room.settings, host.hub.status(host.network.now)
    assert (settings.rounds, settings.charms, settings.twists, new.heard()[0]) == (3, False, ("fog",), "Be kind.")
    assert (status.name, status.max_players, new.link.welcome.spellbook.gold.to_start) == ("New", 4, 77)
    # Those who are in a room already were sent its house rules, so they stay.
    assert host.network.join(password="sesame").link.welcome.spellbook == ann.link.welcome.spellbook
    cut_off(ann)
    assert host.network.join(token=ann.link.welcome.token).seat.name == "Ann"


@pytest.mark.parametrize(
    ("config", "other_file", "why"),
    [
        ("rounds = ", None, "not valid TOML"),
        ("rounds = 99", None, "'rounds' in .*less than or equal to 21"),
        ('map = ["lost.toml"]', None, "'lost.toml' is not a map file"),
        ('mode = "ball"', None, "none of the maps"),
        ('password_file = "it"', ("it", "sesame \r\n"), "ends with a space"),
        ('spells = "it"', ("it", "[gold]\nto_start = -1"), "to_start"),
        ('password = "sesame"', ("bans.toml", "format = 1\nbans = 7"), "ban list .* is damaged"),
    ],
)
async def test_a_bad_file_changes_nothing_and_says_why(host, caplog, config, other_file, why):
    def state():
        admission = host.hub.admission
        return host.hub.name, host.hub.policy, host.hub.settings, admission.password, admission.keys.keys()

    before = state()
    if other_file:
        (host.folder / other_file[0]).write_text(other_file[1])
    with pytest.raises(UserError, match=f"nothing was reloaded: .*{why}"):
        await host.reload(f'name = "New"\n{config}')
    assert state() == before
    assert "nothing was reloaded" in caplog.text


@pytest.mark.parametrize("fault", [ChildProcessError("the worker died"), MemoryError()])
async def test_a_reload_that_breaks_is_only_refused(host, fault):
    host.call = mock.Mock(side_effect=fault)
    with pytest.raises(UserError, match=f"nothing was reloaded: {str(fault) or 'MemoryError'}"):
        await host.reload()


async def test_a_match_in_play_keeps_its_rules_until_its_next_warm_up(host):
    ann, _ = host.begin_match()
    await host.reload('modes = ["deathmatch"]\nleader_may = ["bots"]\nrounds = 3')
    assert (ann.game.room.phase, ann.game.room.settings.rounds, ann.game.mode.title) == (
        "shop",
        7,
        "Rounds",
    )
    host.network.room.match.round.phase = "warmup"
    host.network.run(0.3)
    assert (ann.game.room.settings.mode, ann.game.room.settings.rounds) == ("deathmatch", 3)
    assert ([mode.key for mode in ann.game.choices.modes], ann.game.choices.leader_may) == (["deathmatch"], ("bots",))


async def test_a_leader_changes_only_what_the_host_leaves_to_them(host):
    host.drop_in("Brawl", modes=("deathmatch",))
    host.drop_in("Other")
    await host.reload('leader_may = ["Bots", "twist"]')
    ann = host.network.join()
    before = ann.game.room.settings
    wish = before.model_copy(update={"bots": 3, "twists": ("fog",), "map": "Other", "rounds": 1, "charms": False})
    ann.link.send(Configure(settings=wish))
    host.network.run(0.3)
    assert ann.game.room.settings == before.model_copy(update={"bots": 3, "twists": ("fog",)})
    await host.reload('leader_may = "none"')
    ann.link.send(Configure(settings=wish))
    host.network.run(0.3)
    assert ann.game.room.settings == before


async def test_the_host_can_set_and_fix_everything_that_a_leader_can_choose(host):
    ann = host.network.join()
    wanted = {"mode": "teams", "rounds": 2, "teams": 3, "bots": 4, "bot_level": "easy", "charms": False}
    wanted |= {"ghosts": False, "new_map_each_round": True}
    await host.reload(tomli_w.dumps(wanted | {"map": ["B.toml"], "twist": ["fog"], "leader_may": []}))
    assert ann.game.room.settings.model_dump() == wanted | {"map": "B", "twists": ("fog",)}


def test_what_needs_a_restart_is_settings():
    assert set(NEED_A_RESTART) < set(Settings.model_fields)


async def test_a_dropped_in_map_joins_the_rotation_and_a_bad_one_is_logged_once(host, caplog):
    player = host.network.join()
    host.drop_in("Fresh")
    (host.folder / "maps/bad.toml").write_text("format = 1\ngrid = 7")
    (host.folder / "maps/more").mkdir()
    assert await host.look(5) == ["A", "Fresh"] == list(player.game.choices.maps)
    for name in ("bad.toml", "more"):
        assert [line.levelname for line in caplog.records if f"map {name}" in line.message] == ["WARNING"]
    (host.folder / "maps/fresh.toml").write_text("spoilt")
    assert await host.look() == ["A", "Fresh"]
    assert "kept the earlier version of the map fresh.toml" in caplog.text
    (host.folder / "maps/fresh.toml").unlink()
    assert await host.look() == ["A"]


async def test_a_map_for_forbidden_modes_is_skipped_if_dropped_in_and_refused_if_named(host):
    host.drop_in("Brawl", modes=("deathmatch",))
    (note,) = await host.reload('modes = ["rounds"]')
    assert (list(host.hub.policy.maps), "brawl.toml: it is made only for deathmatch" in note) == (["A"], True)
    with pytest.raises(UserError, match="made only for deathmatch"):
        await host.reload('modes = ["rounds"]\nmap = ["maps/brawl.toml"]')


async def test_a_map_is_tried_again_if_the_worker_dies_while_loading_it(host):
    host.drop_in("Fresh")
    host.deaths = 3
    assert await host.look(7) == ["A"]
    assert await host.look() == ["A", "Fresh"]


async def test_a_maps_folder_that_cannot_be_read_is_named_and_keeps_its_maps(host, caplog, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied", str(path))

    host.drop_in("Fresh")
    await host.look()
    monkeypatch.setattr(Path, "iterdir", refuse)
    assert await host.look(2) == ["A", "Fresh"]
    assert caplog.text.count("cannot read the maps folder") == 1
    assert os.name == "nt" or "chmod" in caplog.text


async def test_a_drain_starts_no_match_takes_nobody_new_and_ends_with_the_last_match(host):
    network, drain = host.network, Drain(host.hub, lambda: 60)
    ann, bob = host.begin_match("playing")
    waiting = [network.join(room="waiting") for _ in range(2)]
    done = asyncio.create_task(drain.wait_until_done())
    drain.begin()
    await host.reload()
    for player in waiting:
        player.link.send(SetReady())
    cut_off(bob)
    network.run(1)
    assert (waiting[0].game.room.phase, waiting[0].game.choices.draining) == ("warmup", True)
    assert "about to stop" in ann.heard()[-2]
    bob = network.join(token=bob.link.welcome.token)
    assert (cause(network.join()), cause(bob)) == ("draining", None)
    await asyncio.sleep(0.3)
    assert not done.done()
    ann.link.send(Leave())
    while host.hub.matches_in_play:
        bob.link.send(SetReady())
        network.run(1)
    await asyncio.wait_for(done, PATIENCE_S)


async def test_a_drain_does_not_wait_for_ever(host):
    host.begin_match()
    drain = Drain(host.hub, lambda: 0.01)
    drain.begin()
    await asyncio.wait_for(drain.wait_until_done(), PATIENCE_S)
    assert host.hub.matches_in_play == 1


async def test_recording_is_turned_on_and_off_by_a_reload(host):
    assert host.hub.replays is None
    await host.reload("replays_mb = 5")
    assert (folder := host.hub.replays).most_bytes == 5_000_000
    await host.reload("replays_mb = 0")
    assert (host.hub.replays, folder.most_bytes) == (None, 5_000_000)
