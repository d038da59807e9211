"""Keyboard layouts: what each key types, row by row."""

from client.keyboard import PLACES, Layout


def _layout(*rows):
    return Layout(dict(zip(PLACES.values(), "".join(rows), strict=True)))


US = Layout()
AZERTY = _layout("&é\"'(-è_çà)=", "azertyuiop^$", "qsdfghjklmù²", "*wxcvbn,;:!", "<")
GERMAN = _layout("1234567890ß´", "qwertzuiopü+", "asdfghjklöä^", "#yxcvbnm,.-", "<")
DVORAK = _layout("1234567890[]", "',.pyfgcrl/=", "aoeuidhtns-`", "\\;qjkxbmwvz", "<")
RUSSIAN = _layout("1234567890-=", "йцукенгшщзхъ", "фывапролджэё", "\\ячсмитьбю.", "/")
