"""Compiles a map's script, which finds its syntax errors and runs none of it.

Nothing can interrupt the compiler, and a long expression keeps it busy for a fifth of a second. So a server compiles a
script once, as it prepares the map, and its rooms load the result.
"""

import functools
import re

from shared.base.errors import UserError
from shared.base.text import shortened

_CAUSE_CHARS = 160
_QUOTE_CHARS = 70
_COMPILE = b"""
local chunk, problem = load(..., "=script", "t")
return chunk and string.dump(chunk), problem
"""


def compiled(source: str) -> bytes:
    """Lua's bytecode, or none for a blank script. Raises a `UserError` that gives the faulty line."""
    bytecode, problem = _compile(source)
    if problem:
        raise UserError(problem)
    return bytecode


def syntax_error(source: str) -> str | None:
    return _compile(source)[1]


def described(cause: str, line: int | None, source: str) -> str:
    """It quotes the line, because a script inside a map's file does not start at that file's line 1."""
    lines = source.split("\n")
    quote = shortened(lines[line - 1], _QUOTE_CHARS) if line and line <= len(lines) else ""
    return f"{shortened(cause, _CAUSE_CHARS)}." + f" The line is: {quote}" * bool(quote)


@functools.lru_cache(maxsize=4)
def _compile(source: str) -> tuple[bytes, str | None]:
    source = source.removeprefix("\ufeff")
    if not source.strip():
        return b"", None
    from lupa import lua54  # Only a program that meets a script loads Lua.

    lua = lua54.LuaRuntime(encoding=None, register_eval=False, register_builtins=False)
    bytecode, problem = lua.execute(_COMPILE, source.encode(errors="replace"))
    if bytecode:
        return bytecode, None
    message = problem.decode(errors="replace")
    if found := re.fullmatch(r"script:(\d+): (.*)", message, re.DOTALL):
        return b"", f"script line {found[1]}: {described(found[2], int(found[1]), source)}"
    return b"", f"the script does not compile: {described(message, None, source)}"
