"""The language server: `editing` over the Language Server Protocol."""

import asyncio
import re
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from itertools import accumulate
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import TextDocument

from .editing.assistance import completions, name_at
from .editing.marks import Mark, check
from .editing.names import Name
from .language.checker import NEITHER
from .source.base.files import source_from_text, tidy
from .source.base.problems import Place, RulesError, Source

# In seconds: the pauses in typing after which the file is checked, and trial games are played.
_TO_CHECK, _TO_PLAY = 0.15, 1.0
_KINDS = {
    "key": types.CompletionItemKind.Property,
    "function": types.CompletionItemKind.Function,
    "term": types.CompletionItemKind.Function,
    "phase": types.CompletionItemKind.Method,
    "action": types.CompletionItemKind.Method,
    "attribute": types.CompletionItemKind.Field,
    "keyword": types.CompletionItemKind.Keyword,
    "file": types.CompletionItemKind.File,
    "word": types.CompletionItemKind.Value,
    "piece": types.CompletionItemKind.Value,
    "value": types.CompletionItemKind.Value,
}
# An editor may send us all its YAML files.
_OURS = re.compile(r"""(?m)^[\s{]*["']?(format["']? *: *\d|extends["']? *: *[\w"'\[])""")
_OUR_LINE = re.compile("(?<![^\x85\u2028\u2029])[^\x85\u2028\u2029]*")
_AtCursor = types.CompletionParams | types.HoverParams | types.DefinitionParams


class _Positions:
    """Our lines and columns are of tidied text, and an editor's are of the text as it is."""

    def __init__(self, document: TextDocument) -> None:
        self.units = document.position_codec.client_num_units
        lines: list[str] = []
        with suppress(OSError, UnicodeError):  # one that is not open is read from the disk
            lines = re.split(r"\r\n|\r|\n", document.source)
        # For each of our lines: the editor's line, the letters before it there, and its own.
        self.parts = [
            (number, line[: part.start()], part[0])
            for number, line in enumerate(lines)
            for part in _OUR_LINE.finditer(line)
        ]

    def in_source(self, position: types.Position) -> tuple[int, int]:
        found = len(self.parts) + 1, 1
        for index, (number, before, own) in enumerate(self.parts):
            if number == position.line and (wanted := position.character - self.units(before)) >= 0:
                end = bisect_left(list(accumulate(map(self.units, own), initial=0)), wanted)
                found = index + 1, len(tidy(own[:end])) + 1
        return found

    def range(self, place: Place, end_column: int) -> types.Range:
        whole = place.line - 1, "", place.line_text
        number, before, own = self.parts[place.line - 1] if place.line <= len(self.parts) else whole

        def position(column: int) -> types.Position:
            end = bisect_left(range(len(own) + 1), column, key=lambda n: len(tidy(own[:n]))) - 1
            return types.Position(number, self.units(before + own[:end]))

        return types.Range(position(place.column), position(end_column))


class _Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("cardrules", version("cardrules"), types.TextDocumentSyncKind.Full)
        self.checks: dict[str, asyncio.Task[None]] = {}
        # Trial games have a thread of their own, so that they hold up nothing else.
        self.quick, self.slow = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def source(self, uri: str) -> Source | None:
        text, name = self.workspace.get_text_document(uri).source, to_fs_path(uri)
        if not _OURS.search(text):
            return None
        try:
            return replace(source_from_text(name or uri, text), path=Path(name) if name else None)
        except RulesError:
            return None

    def place(self, params: _AtCursor) -> Place | None:
        if (source := self.source(params.text_document.uri)) is None:
            return None
        document = self.workspace.get_text_document(params.text_document.uri)
        return Place(source, *_Positions(document).in_source(params.position))

    def range(self, uri: str, place: Place, end_column: int) -> types.Range:
        return _Positions(self.workspace.get_text_document(uri)).range(place, end_column)

    def check_soon(self, uri: str) -> None:
        self.forget(uri)
        self.checks[uri] = asyncio.create_task(self._check(uri))

    def forget(self, uri: str) -> None:
        if earlier := self.checks.pop(uri, None):
            earlier.cancel()

    async def _check(self, uri: str) -> None:
        loop, document = asyncio.get_running_loop(), self.workspace.get_text_document(uri)
        if (source := self.source(uri)) is None:
            self.publish(uri, [])
            return
        for pause, thread in ((_TO_CHECK, self.quick), (_TO_PLAY, self.slow)):
            await asyncio.sleep(pause)
            marks = await loop.run_in_executor(thread, check, source, thread is self.slow)
            has_errors = any(mark.severity == "error" for mark in marks)
            if source.path and source.path.parent.name == "parts":
                marks = [mark for mark in marks if mark.message != NEITHER]
            positions = _Positions(document)
            found = [self._diagnostic(mark, source, positions) for mark in marks]
            self.publish(uri, found, document.version)
            if has_errors:
                return

    def publish(self, uri: str, found: list[types.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def _diagnostic(self, mark: Mark, source: Source, positions: _Positions) -> types.Diagnostic:
        severity = types.DiagnosticSeverity[mark.severity.capitalize()]
        stretch = positions.range(Place(source, mark.line, mark.column), mark.end_column)
        message = f"{mark.message}\n{mark.hint}".strip()
        return types.Diagnostic(stretch, message, severity, mark.code, source="cardrules")


server = _Server()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
async def _opened(params: types.DidOpenTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
async def _changed(params: types.DidChangeTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
async def _saved(params: types.DidSaveTextDocumentParams) -> None:
    """Any of the other open files may build on it."""
    for uri in list(server.checks):
        server.check_soon(uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
async def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)
    server.publish(params.text_document.uri, [])


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
def _complete(params: types.CompletionParams) -> types.CompletionList:
    items = []
    if place := server.place(params):
        column, names = completions(place)
        stretch = server.range(
            params.text_document.uri, replace(place, column=column), place.column
        )
        items = [
            types.CompletionItem(
                name.text.removesuffix(": "),
                kind=_KINDS.get(name.kind, types.CompletionItemKind.Variable),
                detail=name.kind,
                documentation=_described(name),
                sort_text=f"{number:03}",
                text_edit=types.TextEdit(stretch, name.text),
            )
            for number, name in enumerate(names)
        ]
    return types.CompletionList(is_incomplete=True, items=items)


def _described(name: Name) -> types.MarkupContent:
    """As plain text, since an author's words must stay text."""
    parts = [f"{name.text.removesuffix(': ')} ({name.kind})", name.about, name.definition]
    return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(filter(None, parts)))


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    name = (place := server.place(params)) and name_at(place)
    return types.Hover(_described(name)) if name and (name.about or name.definition) else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> list[types.Location]:
    if not (place := server.place(params)) or not (name := name_at(place)):
        return []

    def uri_of(source: Source) -> str:
        own = params.text_document.uri
        return (
            own
            if source.name == place.source.name
            else from_fs_path(str(Path(source.name).resolve())) or own
        )

    return [
        types.Location(
            uri_of(at.source), server.range(uri_of(at.source), at, at.column + len(at.word))
        )
        for at in name.places
    ]
