"""Runs a module with wasmtime."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any
from weakref import ref

import wasmtime

from ...interrupts import interrupt_held_back
from ...runtime.core.faults import Fault
from ..failures import OutOfRoom
from .linker import START, Linked
from .values import (
    DATA_AT,
    FAULT,
    HEADER,
    KEPT_AT,
    LASTING_AT,
    LASTING_END_AT,
    LIST,
    MEMORY,
    PASSED_AT,
    STOP,
    TOP_AT,
    Reader,
    Writer,
)

_LASTING = 32 << 20


@cache
def _engine(is_brief: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_exceptions = True
    # Threads would not survive the fork that starts a worker.
    config.parallel_compilation = False
    if is_brief:
        config.cranelift_opt_level = "none"
        config.cranelift_flag_set("regalloc_algorithm", "single_pass")
    return wasmtime.Engine(config)


def try_out() -> None:
    """Raises an exception if this machine cannot run the kind of code that we make."""
    store = wasmtime.Store(_engine(True))
    module = wasmtime.Module(_engine(True), "(module (tag $t) (memory 1) (func throw $t))")
    wasmtime.Instance(store, module, [])


class Compiled:
    """Each thread that calls it gets an instance of its own."""

    def __init__(self, linked: Linked) -> None:
        self._linked = linked
        self._module = wasmtime.Module(_engine(linked.module.is_brief), linked.text)
        self._own = threading.local()

    def __call__(self, *arguments: Any) -> Any:
        """The arguments are copied, not changed. Raises OutOfRoom."""
        if not hasattr(self._own, "instance"):
            self._own.instance = _Instance(self._linked, self._module)
        return self._own.instance.run(arguments)

    def apart(self) -> Callable[..., Any]:
        """The same, with one instance that is its own, whichever thread calls it."""
        instance = _Instance(self._linked, self._module)
        return lambda *arguments: instance.run(arguments)

    def resident(self, *arguments: Any) -> tuple[Callable[..., Any], Any]:
        """Of an entry that has later functions: what calls one of those, and the first's result.

        Any buffer in that result lasts only as long as the caller does.
        """
        instance = _Instance(self._linked, self._module)
        return instance.go_on, instance.settle_in(arguments)


class _Instance:
    def __init__(self, linked: Linked, code: wasmtime.Module) -> None:
        module = linked.module
        self._store = store = wasmtime.Store(_engine(module.is_brief))
        this = ref(self)  # the store must not keep itself alive
        python = wasmtime.Func(store, wasmtime.FuncType([], []), lambda: _answer(this()))
        try:
            exports: Any = wasmtime.Instance(store, code, [python]).exports(store)
        except wasmtime.WasmtimeError as error:  # such as a limit on the address space
            raise OutOfRoom(str(error)) from None
        self._exports = {title: exports[title] for title in linked.results}
        self._bytes = memoryview(exports["memory"].get_buffer_ptr(store)).cast("B")
        self._words, self._results = self._bytes.cast("q"), linked.results
        self._objects, self._constants = module.objects.copy(), len(module.objects.things)
        self._reader = Reader(self._bytes, self._objects, module.program.forms)
        self._write(module.data)
        # The headers of the zones, which may have grown into the lasting region.
        self._zones = self._bytes[DATA_AT : DATA_AT + 16 * module.zones.length].tobytes()
        self._lasting = module.data.end
        # What stopped a call to Python, which must go on to the caller.
        self._error: BaseException | None = None

    def _write(self, writer: Writer) -> None:
        if writer.end > MEMORY:
            raise OutOfRoom
        self._words[writer.start // 8 : writer.end // 8] = writer.words

    def _give(self, value: Any) -> None:
        writer = Writer(self._objects, self._words[TOP_AT // 8] - LIST)
        self._words[PASSED_AT // 8] = writer.encode(value)
        self._write(writer)
        self._words[TOP_AT // 8] = LIST + writer.end

    def run(self, arguments: tuple[Any, ...]) -> Any:
        try:
            return self._reader.decode(self._start(arguments), self._results[START])
        finally:
            self._objects.keep_only(self._constants)

    def settle_in(self, arguments: tuple[Any, ...]) -> Any:
        pair = (self._start(arguments) - LIST + HEADER) // 8
        self._words[KEPT_AT // 8] = self._words[pair]
        return self._reader.decode(self._words[pair + 1], self._results[START].parts[1])

    def go_on(self, function: Callable[..., Any], *arguments: Any) -> Any:
        title = f"later_{function.__name__}"
        return self._reader.decode(self._call(title, arguments), self._results[title])

    def _start(self, arguments: tuple[Any, ...]) -> int:
        self._bytes[DATA_AT : DATA_AT + len(self._zones)] = self._zones
        self._words[LASTING_AT // 8] = self._lasting
        self._words[LASTING_END_AT // 8] = self._lasting + _LASTING
        self._words[TOP_AT // 8] = LIST + self._lasting + _LASTING
        return self._call(START, arguments)

    def _call(self, title: str, arguments: tuple[Any, ...]) -> int:
        try:
            if arguments:
                self._give(arguments)
            # Raised on the way into a call to Python, a KeyboardInterrupt would be lost.
            with interrupt_held_back(self._stop_for):
                self._exports[title](self._store)
            if self._error:
                raise self._error
            return self._words[PASSED_AT // 8]
        except wasmtime.Trap as trap:
            raise self._error or OutOfRoom(trap.message) from None
        finally:
            self._error = None

    def answer(self) -> None:
        """Carries out a call that native code makes."""
        try:
            function, arguments = self._reader.decode(self._words[PASSED_AT // 8])
            self._give(function(*arguments))
        except Fault:
            self._words[PASSED_AT // 8] = FAULT
        except BaseException as error:
            self._error = error
        if self._error:
            self._words[PASSED_AT // 8] = STOP

    def _stop_for(self, error: BaseException) -> None:
        self._error = error


def _answer(instance: _Instance | None) -> None:
    assert instance is not None
    instance.answer()
