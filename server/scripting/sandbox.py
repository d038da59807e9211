"""All that touches lupa: one Lua state, with one script in it.

Lua aborts the whole process if it runs out of memory outside a protected call, and lupa converts values outside one.
So the cap is on only during `resume`, and while it is on, Python hands Lua nothing that needs memory: only numbers,
booleans and nil. Lua hands Python those and strings, never a table or a function.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NoReturn

from lupa import lua54

from server.scripting.budget import BROUGHT_S_AT_ONCE, CPU_S_A_TICK, MEMORY_BYTES, STEPS_A_TICK, Budget
from server.scripting.fault import ScriptFault

_CAUSES = {
    b"steps": f"it took more than {STEPS_A_TICK:,} steps in one tick, as an endless loop does",
    b"time": f"it used up its processor time, which is {CPU_S_A_TICK * 1000:g} ms a tick",
    b"burst": f"it took over {BROUGHT_S_AT_ONCE * 1000:g} ms in one tick, the limit for a map that a player brings",
    b"memory": f"it needed more than {MEMORY_BYTES / 1e6:g} MB of memory, for data or for endless recursion",
}


class Sandbox:
    def __init__(self, budget: Budget, host: Mapping[str, Callable[..., object]], facts: Mapping[str, object]) -> None:
        """`host` and `facts` are what game.lua builds on. The script sees neither."""
        self._budget = budget
        self._answer: tuple[Any, ...] = ()
        self._lua = lua = lua54.LuaRuntime(
            encoding=None,
            max_memory=0,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
        )
        guard = self._run_file("guard.lua", budget.seconds_left)
        library = self._run_file("library.lua", guard)
        calls, known = self._table({**host, "answer": self._take_answer}), self._table(facts)
        self._names = lua.table()
        values = self._run_file("values.lua", library, known)
        describe = self._run_file("game.lua", values, library, calls, known, self._names)
        hooks = self._run_file("hooks.lua", guard, values, library, describe, calls)
        self._prepare, self._defines = hooks[b"prepare"], hooks[b"defines"]
        self._resume, self._diagnose = guard[b"resume"], guard[b"diagnose"]
        lua.gccollect()
        guard[b"note_own_memory"]()
        self._cap_bytes = lua.get_memory_used() + MEMORY_BYTES

    def introduce(self, wizard_id: int, name: str) -> None:
        self._names[wizard_id] = _for_lua(name)

    def defines(self, occasion: str) -> bool:
        return bool(self._defines(occasion.encode()))

    def call(self, occasion: str, *arguments: int | str | bytes | None) -> tuple[Any, ...]:
        """One of the occasions in hooks.lua, and its answer if it gives one. The budget must be being spent."""
        self._answer = ()
        if not self._prepare(occasion.encode(), *map(_for_lua, arguments)):
            return ()
        budget = self._budget
        self._lua.set_max_memory(self._cap_bytes)
        try:
            finished, budget.steps_left = self._resume(budget.steps_left, budget.seconds_left())
        except lua54.LuaMemoryError:
            raise ScriptFault(_CAUSES[b"memory"]) from None
        finally:
            self._lua.set_max_memory(0)
        if not finished:
            limit, message, line = self._diagnose()
            raise ScriptFault(self._cause(limit) if limit else message.decode(errors="replace"), line)
        if budget.seconds_left() <= 0:
            raise ScriptFault(self._cause(b"time"))
        return self._answer

    def _cause(self, limit: bytes) -> str:
        return _CAUSES[b"burst" if limit == b"time" and self._budget.has_savings else limit]

    def _take_answer(self, *values: float | None) -> None:
        self._answer = values

    def _run_file(self, name: str, *arguments: object) -> Any:
        return self._lua.execute(_source_of(name), *arguments, name=b"=sandbox")

    def _table(self, values: Mapping[str, object]) -> Any:
        return self._lua.table_from(_for_lua(values), recursive=True)


@cache
def _source_of(name: str) -> bytes:
    return files(__package__).joinpath(name).read_bytes()


def _for_lua(value: object) -> object:
    if value is None or type(value) is int:  # Asking whether it is a Mapping is slow for something done every tick.
        return value
    if isinstance(value, str):
        return value.encode(errors="replace")
    if isinstance(value, Mapping):
        return {_for_lua(key): _for_lua(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_for_lua(item) for item in value]
    return value


def _no_attributes(owner: object, name: object, is_setting: bool) -> NoReturn:
    raise AttributeError("Python's objects are closed to Lua")
