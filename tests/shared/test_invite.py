"""An invite's text, and where the commands read one from."""

import base64
import io
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shared.base.errors import UserError
from shared.net.address import Address
from shared.net.destination import parse_destination, read_destination
from shared.net.invite import MAX_ADDRESSES, Invite, find_invite
from shared.wire.relay import MAX_HOST_CHARS, parse_relay

HOME = Address("192.168.1.2")
INVITE = Invite(
    b"f" * 16, b"s" * 12, (HOME, Address("2001:db8::1", 9)), "https://euc1-1.relay.n0.iroh.link.", b"k" * 32
)
TEXT = INVITE.text

relays = st.sampled_from(["", INVITE.relay, "http://[2001:db8::2]:3340", f"https://{'r' * MAX_HOST_CHARS}"])
addresses = st.builds(Address, st.ip_addresses().map(str), st.integers(1, 65535)).filter(lambda it: it.is_one_machine)


def forged(body):
    """With a good checksum, as anyone can make one."""
    content = bytes([len(body)]) + body
    return "spellbrink1" + base64.b32encode(content + zlib.crc32(content).to_bytes(4)).decode().rstrip("=")


def test_the_bytes_are_as_the_manual_says():
    relay = b"\x01\x06euc1-1" + b"k" * 32
    v4, v6 = bytes.fromhex("04 c0a80102 7069"), bytes.fromhex("10 20010db8000000000000000000000001 0009")
    assert forged(b"f" * 16 + relay + b"s" * 12 + v4 + v6).lower() == TEXT


@given(relays, st.lists(addresses, max_size=8, unique=True), st.binary(min_size=12, max_size=12))
def test_any_invite_is_one_word_of_at_most_200_characters_and_reads_back(relay, addresses, secret):
    text = Invite(b"f" * 16, secret, tuple(addresses), relay, b"k" * 32 if relay else b"").text
    assert len(text) <= 200
    assert text.isalnum()
    read = find_invite(text)
    assert (read.secret, read.relay) == (secret, relay)
    assert list(read.addresses) == [address for address in addresses[:MAX_ADDRESSES] if address in read.addresses]
    assert read.addresses or not addresses or len(relay) > 30


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {TEXT}\r\n",
        f'"{TEXT}"',
        f"```\n{TEXT}\n```",
        f"come and play Spellbrink 1v1: `{TEXT}` see you at 8",
        f"{TEXT}thanks",
        TEXT.upper(),
        "\n> ".join(textwrap.wrap(TEXT, 7)),
        "-\r\n".join(textwrap.wrap(TEXT, 40)),
        "\u200b".join(TEXT),
        f"not {TEXT[:90]} but {TEXT}",
        Invite(b"o" * 16, b"o" * 12).text + TEXT,
    ],
)
def test_an_invite_survives_what_chats_do_to_it(pasted):
    assert parse_destination(pasted).invite == INVITE


def test_every_cut_and_every_wrong_letter_is_caught_and_none_is_shown_back():
    for end in range(20, len(TEXT)):
        with pytest.raises(UserError, match="cut short"):
            parse_destination(TEXT[:end])
    with pytest.raises(UserError, match="start of this invite is missing"):
        parse_destination(TEXT[5:])
    for place in range(11, len(TEXT) - 1):  # The last letter has bits to spare.
        for damaged in (TEXT[:place] + "ab"[TEXT[place] == "a"] + TEXT[place + 1 :], TEXT[:place] + TEXT[place + 1 :]):
            with pytest.raises(UserError, match=r"mistyped or missing|cut short"):
                parse_destination(damaged)
    assert "sss" not in repr(parse_destination(TEXT)) + str(parse_destination(TEXT))


def test_a_later_version_is_named_and_a_huge_text_is_refused():
    with pytest.raises(UserError, match="newer Spellbrink"):
        parse_destination(TEXT.replace("spellbrink1", "spellbrink2"))
    with pytest.raises(UserError, match="far too long"):
        parse_destination("spellbrink1" * 100_000)


@pytest.mark.parametrize("host", ["spellbrink1", "spellbrink1:9", "spellbrink1frankfurt.example.org"])
def test_a_host_may_be_named_after_the_game(host):
    assert parse_destination(host).short == host


@pytest.mark.parametrize(
    "rest",
    [
        b"\0" + b"s" * 12 + bytes.fromhex("04 c0a80102 7069") * 5,
        b"\0" + b"s" * 12 + bytes.fromhex("04 ffffffff 7069"),
        b"\0" + b"s" * 12 + bytes.fromhex("04 e00000fb 14e9"),
        b"\0" + b"s" * 12 + bytes.fromhex("04 c0a80102 0000"),
        b"\x03\x07a/admin" + b"k" * 32 + b"s" * 12,
        b"\x03\x04a\r\nb" + b"k" * 32 + b"s" * 12,
        b"\x09\x01a" + b"k" * 32 + b"s" * 12,
    ],
)
def test_a_forged_invite_cannot_name_many_machines_or_a_path(rest):
    with pytest.raises(UserError, match="mistyped"):
        find_invite(forged(b"f" * 16 + rest))


@given(st.binary(max_size=113))
def test_any_bytes_give_an_invite_or_words(body):
    try:
        assert len(find_invite(forged(body)).addresses) <= MAX_ADDRESSES
    except UserError as error:
        assert "invite" in str(error)  # noqa: PT017


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_commands_read_an_invite_from_a_file_or_standard_input(encoding, tmp_path, monkeypatch):
    content, path = f"From José:\r\n\r\n{TEXT}\r\n".encode(encoding), tmp_path / "invite.txt"
    path.write_bytes(content)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read_destination(None, path).invite == read_destination("-", None).invite == INVITE
    with pytest.raises(UserError, match="no invite in standard input"):
        read_destination("-", None)


@pytest.mark.parametrize(
    ("variable", "setting", "may"),
    [
        ("", "public", True),
        ("", "off", False),
        (" OFF ", "public", False),
        ("https://mine.example.org", "public", False),
        ("HTTPS://euc1-1.relay.n0.iroh.link.:443/", "off", True),
    ],
)
def test_the_relay_setting_limits_which_relay_an_invite_can_send_us_to(variable, setting, may, monkeypatch):
    monkeypatch.setenv("SPELLBRINK_RELAY", variable)
    where = parse_destination(TEXT, setting)
    assert (where.may_use_relay, "public relay" in where.who_sees_you) == (may, may)


@pytest.mark.parametrize(
    "typed", ["on", "relay.example.org", "ftp://a", "https://a/b", "https://u@a", "http://a:99999"]
)
def test_a_wrong_relay_is_refused_in_words(typed):
    with pytest.raises(ValueError, match="write off, public, or"):
        parse_relay(typed)
