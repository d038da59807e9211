"""The Join and Connecting screens, against a real hub on loopback."""

import socket

import pytest
from arcade import key

from client import launch
from client.match.screen import MatchScreen
from client.online import known_servers
from client.online.session import Session
from client.screens.connecting import ConnectingScreen
from client.screens.host import HostScreen
from client.screens.join import JoinScreen
from server.admission.admission import Admission
from shared.wire.messages import Hello
from tests.hosting import serving, until, visiting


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


async def test_after_a_crash_the_token_on_disk_gets_the_seat_back(tmp_path):
    async with serving(tmp_path) as (hub, address):
        crashed = Session(address, Hello(name="Ann"))
        await until(lambda: crashed.link and crashed.link.welcome)
        await until(lambda: crashed.link.welcome.token.hex() in (tmp_path / "servers.toml").read_text())
        guest = lose_connection(hub)
        await until(lambda: guest.link is None)
        async with visiting(address, known_servers.introduce, name="Another name"):
            assert (list(hub.guests.values()), guest.seat.name, guest.seat.holder.is_away) == ([guest], "Ann", False)
    assert (tmp_path / "servers.toml").stat().st_mode & 0o777 == 0o600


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
    assert (plan.mode, plan.hosting.port, plan.hosting.password, hello.password) == ("teams", 28777, "sesame", "sesame")
