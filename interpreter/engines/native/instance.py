"""Runs a module with wasmtime."""

import signal
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from weakref import ref

import wasmtime

from ...runtime.faults import Fault
from ..failures import OutOfRoom
from .linker import Linked
from .values import (
    DATA_AT,
    FAULT,
    LASTING_AT,
    LASTING_END_AT,
    LIST,
    MEMORY,
    STOP,
    TOP_AT,
    Reader,
    Writer,
)

_LASTING = 32 << 20


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_exceptions = True
    # Threads would not survive the fork that starts a worker.
    config.parallel_compilation = False
    return wasmtime.Engine(config)


def try_out() -> None:
    """Raises an exception if this machine cannot run the kind of code that we make."""
    store = wasmtime.Store(_engine())
    module = wasmtime.Module(_engine(), "(module (tag $t) (memory 1) (func throw $t))")
    wasmtime.Instance(store, module, [])


class Compiled:
    """Each thread that calls it gets an instance of its own."""

    def __init__(self, linked: Linked) -> None:
        self._linked, self._module = linked, wasmtime.Module(_engine(), linked.text)
        self._own = threading.local()

    def __call__(self, *arguments: Any) -> Any:
        """The arguments are copied, not changed. Raises OutOfRoom."""
        if not hasattr(self._own, "instance"):
            self._own.instance = _Instance(self._linked, self._module)
        return self._own.instance.run(arguments)


class _Instance:
    def __init__(self, linked: Linked, code: wasmtime.Module) -> None:
        module = linked.module
        self._store = store = wasmtime.Store(_engine())
        i64, this = wasmtime.ValType.i64(), ref(self)  # the store must not keep itself alive
        python = wasmtime.Func(
            store, wasmtime.FuncType([i64, i64], [i64]), lambda *call: _answer(this(), *call)
        )
        exports: Any = wasmtime.Instance(store, code, [python]).exports(store)
        self._start = exports["start"]
        self._bytes = memoryview(exports["memory"].get_buffer_ptr(store)).cast("B")
        self._words, self._result = self._bytes.cast("q"), linked.result
        self._objects, self._constants = module.objects.copy(), len(module.objects.things)
        self.reader = Reader(self._bytes, self._objects, module.program.forms)
        self._write(module.data)
        # The headers of the zones, which may have grown into the lasting region.
        self._zones = self._bytes[DATA_AT : DATA_AT + 16 * module.zones.length].tobytes()
        self._lasting = module.data.end
        # What stopped a call to Python, which must go on to the caller.
        self.error: BaseException | None = None

    def _write(self, writer: Writer) -> None:
        if writer.end > MEMORY:
            raise OutOfRoom
        struct.pack_into(f"<{len(writer.words)}q", self._bytes, writer.start, *writer.words)

    def give(self, value: Any) -> int:
        writer = Writer(self._objects, self._words[TOP_AT // 8] - LIST)
        bits = writer.encode(value)
        self._write(writer)
        self._words[TOP_AT // 8] = LIST + writer.end
        return bits

    def run(self, arguments: tuple[Any, ...]) -> Any:
        self._bytes[DATA_AT : DATA_AT + len(self._zones)] = self._zones
        self._words[LASTING_AT // 8] = self._lasting
        self._words[LASTING_END_AT // 8] = self._lasting + _LASTING
        self._words[TOP_AT // 8] = LIST + self._lasting + _LASTING
        try:
            given = self.give(arguments)
            with self._interrupt_held_back():
                return self.reader.decode(self._start(self._store, given), self._result)
        except wasmtime.Trap as trap:
            raise self.error or OutOfRoom(trap.message) from None
        finally:
            self._objects.keep_only(self._constants)
            self.error = None

    @contextmanager
    def _interrupt_held_back(self) -> Iterator[None]:
        """Raised on the way into a call to Python, a KeyboardInterrupt would be lost."""
        usual = signal.getsignal(signal.SIGINT)
        if threading.current_thread() is not threading.main_thread() or not callable(usual):
            yield
            return

        def note(*arguments: Any) -> None:
            try:
                usual(*arguments)
            except BaseException as error:
                self.error = error

        signal.signal(signal.SIGINT, note)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)
        if self.error:
            raise self.error


def _answer(instance: _Instance | None, function: int, arguments: int) -> int:
    assert instance is not None
    try:
        decode = instance.reader.decode
        result = instance.give(decode(function)(*decode(arguments)))
    except Fault:
        result = FAULT
    except BaseException as error:
        instance.error = error
        return STOP
    return STOP if instance.error else result
