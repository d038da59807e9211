"""What the three commands share: `--version`, output in UTF-8, and crash logs."""

import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from shared.base import alert, crashes


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Spellbrink {crashes.version()}")
        raise typer.Exit


VersionOption = Annotated[
    bool, typer.Option("--version", help="Show the version and exit.", callback=_print_version, is_eager=True)
]


class Command(typer.Typer):
    def __init__(self, tell: Callable[[str], object] = alert.to_console, **options: Any) -> None:
        """`tell` takes its last words, if it fails."""
        super().__init__(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, **options)
        self._tell = tell

    def __call__(self, *args: Any, **options: Any) -> Any:
        # A name may be in any script, and on Windows a pipe or a file would get a narrow code page.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
        with crashes.reported(self._tell):
            return super().__call__(*args, **options)
