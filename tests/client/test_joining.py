"""The Join and Connecting screens, against a real hub on loopback."""

import os
import socket
from ipaddress import IPv4Interface

import pytest
from arcade import key

from client import launch
from client.match.screen import MatchScreen
from client.online import known_servers
from client.online.session import Session
from client.screens.connecting import ConnectingScreen
from client.screens.host import HostScreen
from client.screens.join import JoinScreen
from client.settings import load_settings
from maps import catalog
from server.admission.admission import Admission
from server.admission.knocks import Knocks
from shared.wire import client_link
from shared.wire.local import LocalPlan, local_room
from shared.wire.messages import Hello
from tests.hosting import inviting, serving, until, visiting


async def frames_until(window, condition):
    def frame():
        window.current_view.on_update(0.01)
        return condition()

    await until(frame)


async def shows(user, label):
    def is_there():
        try:
            return user.spot(label)
        except KeyError:
            return None

    await frames_until(user.window, is_there)


async def in_match(window):
    await frames_until(window, lambda: isinstance(window.current_view, MatchScreen))
    return window.current_view.source.session


def lose_connection(hub):
    (guest,) = hub.guests.values()
    guest.link.transport.close()
    return guest


async def test_a_lost_connection_comes_back_by_itself_and_a_kick_does_not(user, tmp_path):
    window, reasons = user.window, []
    async with serving(tmp_path) as (hub, address):
        launch.join_server(window, address, Hello(name="Ann"), reasons.append)
        first = await in_match(window)
        guest = lose_connection(hub)
        await frames_until(window, lambda: isinstance(window.current_view, ConnectingScreen))
        assert await in_match(window) is not first
        assert (list(hub.guests.values()), guest.seat.holder.is_away, reasons) == ([guest], False, [])
        hub.dismiss(guest, "Out.", "kicked")
        await frames_until(window, lambda: reasons)
        assert reasons == ["Out."]


async def test_after_a_restart_the_game_comes_back_to_its_room_by_itself(user, tmp_path, monkeypatch):
    monkeypatch.setattr("client.screens.connecting.RETRY_EVERY_S", 0.05)
    async with serving(tmp_path) as (_, address):
        launch.join_server(user.window, address, Hello(room="den", room_password="x"), pytest.fail)
        await in_match(user.window)
    await frames_until(user.window, lambda: isinstance(user.window.current_view, ConnectingScreen))
    async with serving(tmp_path, port=address.port) as (hub, _):
        await in_match(user.window)
        assert hub.rooms["den"].listing().locked


async def test_after_a_crash_the_token_on_disk_gets_the_seat_back(tmp_path):
    async with serving(tmp_path) as (hub, address):
        crashed = Session(address, Hello(name="Ann"))
        await until(lambda: crashed.link and crashed.link.welcome)
        await until(lambda: crashed.link.welcome.token.hex() in (tmp_path / "servers.toml").read_text())
        guest = lose_connection(hub)
        await until(lambda: guest.link is None)
        async with visiting(address, known_servers.introduce, name="Another name"):
            assert (list(hub.guests.values()), guest.seat.name, guest.seat.holder.is_away) == ([guest], "Ann", False)
    assert os.name == "nt" or (tmp_path / "servers.toml").stat().st_mode & 0o777 == 0o600


async def test_the_player_is_asked_about_a_changed_certificate_and_then_for_the_password(user, tmp_path):
    async with serving(tmp_path, Admission(password="sesame")) as (hub, address):
        known_servers.remember(address, "0" * 64)
        launch.join_server(user.window, address, Hello(), pytest.fail)
        await shows(user, "Trust the new one")
        user.click("Trust the new one")
        for typed in ("wrong", "sesame"):
            await shows(user, "Password")
            user.type(typed)
            user.press(key.ENTER)
        await in_match(user.window)
        assert hub.counts.refusals == {"password": 2}


async def test_someone_who_gave_a_password_is_asked_before_they_enter_an_open_room(user, tmp_path):
    async with serving(tmp_path) as (hub, address), visiting(address, room="clan"):
        launch.join_server(user.window, address, Hello(room="clan", room_password="x"), pytest.fail)
        await shows(user, "Join anyway")
        assert hub.players == 1
        user.click("Join anyway")
        assert (await in_match(user.window)).link.welcome.room == "clan"


async def test_a_recent_server_is_listed_with_its_rooms_and_two_clicks_join_one(user, tmp_path):
    async with serving(tmp_path) as (hub, address), visiting(address, known_servers.introduce, room="den"):
        user.window.show_view(JoinScreen(user.window, pytest.fail))
        await frames_until(user.window, lambda: True)
        user.click_at(*user.spot("Servers", down=0.06))
        row = "den · 1/8 · warming up · rounds · Untitled"
        await shows(user, row)
        user.click(row)
        user.click(row)
        assert (await in_match(user.window)).link.welcome.room == "den"
        assert hub.players == 2


async def test_a_failed_join_returns_to_the_same_screen(user):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        screen = JoinScreen(user.window, pytest.fail)
        user.window.show_view(screen)
        user.type(f"127.0.0.1:{unheard.getsockname()[1]}")
        user.press(key.ENTER)
        assert isinstance(user.window.current_view, ConnectingScreen)
        await frames_until(user.window, lambda: user.window.current_view is screen)


def test_the_host_screen_hands_on_what_was_chosen(user, monkeypatch):
    plans = []
    monkeypatch.setattr(launch, "play_local", lambda window, plan, back, hello: plans.append((plan, hello)))
    user.window.show_view(HostScreen(user.window, pytest.fail))
    user.click("None")
    user.type("sesame")
    user.click("Mode", 0.9)
    user.click("Map", 0.9)
    user.click("Open the game")
    ((plan, hello),) = plans
    assert 'name = "Caldera"' in plan.maps[0]
    assert (plan.room.mode, plan.hosting.port) == ("teams", 28777)
    assert plan.hosting.password == hello.password == "sesame"


async def test_a_pasted_invite_asks_no_question_and_gets_the_seat_back_after_it_has_ended(user, tmp_path, monkeypatch):
    async with inviting(tmp_path, Admission(password="sesame")) as (hub, listener, invitations):
        known_servers.remember(listener.address, "0" * 64)
        text = (await invitations.invite()).text
        monkeypatch.setattr(user.window, "get_clipboard_text", lambda: f"{'Hello! ' * 200}`{text}`")
        user.window.show_view(JoinScreen(user.window, pytest.fail))
        user.click("Paste")
        user.press(key.ENTER)
        first = await in_match(user.window)
        invitations.renew()
        guest = lose_connection(hub)
        await frames_until(user.window, lambda: isinstance(user.window.current_view, ConnectingScreen))
        await in_match(user.window)
        assert list(hub.guests.values()) == [guest]
        await until(lambda: guest.token.hex() in (tmp_path / "servers.toml").read_text())
        assert known_servers.introduce(first.where, first.connection.fingerprint, Hello()).token == guest.token
        assert known_servers.recent() == [listener.address]


async def test_someone_without_the_password_knocks_and_waits_until_they_are_let_in(user, tmp_path):
    knocks = Knocks(lambda origin: False)
    async with serving(tmp_path, Admission(password="sesame", knocks=knocks)) as (_, address):
        launch.join_server(user.window, address, Hello(name="Bob"), pytest.fail)
        await shows(user, "Knock")
        user.click("Knock")
        await frames_until(user.window, lambda: knocks.waiting(0))
        knocks.answer(knocks.waiting(0)[0].player, 0, let_in=True)
        await in_match(user.window)


async def test_a_full_disk_stops_no_match_and_a_server_is_still_remembered(tmp_path, monkeypatch):
    async with serving(tmp_path) as (_, address):
        (tmp_path / "file").touch()
        monkeypatch.setenv("SPELLBRINK_HOME", str(tmp_path / "file" / "home"))
        sessions = Session(address, Hello()), Session(small_plan(), Hello())
        await until(lambda: all(one.ended or (one.link and one.link.figures.snapshots_udp) for one in sessions))
        assert [one.ended for one in sessions] == [None, None]
        for session in sessions:
            session.close()
        with pytest.raises(known_servers.CertificateChangedError):
            known_servers.introduce(address, "0" * 64, Hello())


async def test_a_game_that_loses_its_own_server_gets_back_in_and_leaving_ends_the_server(user, monkeypatch):
    reasons = []
    launch.play_local(user.window, small_plan(), reasons.append)
    first = await in_match(user.window)
    with monkeypatch.context() as patch:
        patch.setattr(client_link, "TIMEOUT_S", -1)
        await until(lambda: first.ended)
    await frames_until(user.window, lambda: isinstance(user.window.current_view, ConnectingScreen))
    second = await in_match(user.window)
    assert (second.link.welcome.token, reasons) == (first.link.welcome.token, [])
    user.press(key.ESCAPE)
    user.click("Leave the match")
    await until(lambda: not first.local_server.is_running)


def small_plan():
    return LocalPlan(maps=launch.map_texts([catalog.playable("brink")]), room=local_room(bots=0), quick_start=True)


def test_the_host_offers_only_the_chosen_one_of_their_own_maps_unless_they_say_so(user, monkeypatch):
    plans = []
    monkeypatch.setattr(launch, "play_local", lambda window, plan, back, hello: plans.append(plan))
    catalog.keep_copy(catalog.playable("brink").model_copy(update={"name": "Secret draft"}))
    user.window.show_view(HostScreen(user.window, pytest.fail))
    user.click("Open the game")
    user.click("Offer all my own maps too")
    user.click("Open the game")
    assert ["Secret draft" in "".join(plan.maps) for plan in plans] == [False, True]


@pytest.mark.parametrize("screen", [HostScreen, JoinScreen])
def test_the_first_name_that_is_typed_is_kept_and_a_later_one_is_not(user, monkeypatch, screen):
    for way_in in ("play_local", "join_server"):
        monkeypatch.setattr(launch, way_in, lambda *_, **__: None)
    for name in ("Ann", "Eve"):
        user.window.show_view(screen(user.window, pytest.fail))
        if screen is JoinScreen:
            user.type("127.0.0.1")
        user.click("Your name" if screen is JoinScreen else "Wizard")
        user.type(name)
        user.press(key.ENTER)
        assert load_settings()[0].name == "Ann"


def test_the_host_screen_shows_a_changed_port(user, monkeypatch):
    monkeypatch.setattr("client.screens.host.own_interfaces", lambda: [IPv4Interface("192.168.1.2/24")])
    screen, shown = HostScreen(user.window, pytest.fail), []
    user.window.show_view(screen)
    user.click("28777")
    user.press(key.BACKSPACE)
    monkeypatch.setattr(screen.ui, "label", lambda rect, text, **style: shown.append(text))
    screen.ui.run(screen.build)
    assert "at 192.168.1.2:2877." in "".join(shown)
