"""`cardrules lsp`, through pygls's own client over standard input and output."""

import asyncio
import sys

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from interpreter.source.base import bundled

from ..helpers import COMMAND, PATIENCE, awaited

HEAD = "format: 1\nname: 😀\nextends: hearts\n"


class Editor:
    def __init__(self, folder):
        self.client, self.folder = LanguageClient("test", "1"), folder
        self.published, self.versions = asyncio.Queue(), {}

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def note(params):
            self.published.put_nowait(params)

    def write(self, name, text):
        uri = (self.folder / name).as_uri()
        self.versions[uri] = version = self.versions.get(uri, 0) + 1
        if version == 1:
            item = types.TextDocumentItem(uri, "yaml", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            document = types.VersionedTextDocumentIdentifier(version=version, uri=uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        return types.TextDocumentIdentifier(uri)

    async def diagnostics(self, document):
        while True:
            params = await self.published.get()
            if params.uri == document.uri and params.version in (None, self.versions[params.uri]):
                return params.diagnostics


def with_an_editor(folder, use):
    async def run():
        editor = Editor(folder)
        await editor.client.start_io(*COMMAND, "lsp", "--stdio")
        await editor.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
        editor.client.initialized(types.InitializedParams())
        try:
            await asyncio.wait_for(use(editor), PATIENCE)
        finally:
            await editor.client.shutdown_async(None)
            editor.client.exit(None)
            await editor.client.stop()

    awaited(run())


def stretch(found):
    return found.start.line, found.start.character, found.end.character


def test_diagnostics_follow_the_typing_and_trial_games_follow_a_pause(tmp_path):
    async def use(editor):
        document = editor.write(
            "mine.yaml", HEAD + "terms: {card.penalty: {about: 😀, means: vlue}}"
        )
        (found,) = await editor.diagnostics(document)
        # The face counts as two units of UTF-16.
        assert (stretch(found.range), found.code, found.severity) == (
            (3, 41, 45),
            "unknown-name",
            1,
        )
        assert found.message.endswith("Did you mean 'value'?")
        editor.write(
            "mine.yaml", "format: 1\r\nextends: kuhn-poker\r\ncomponents: {cards: {only: false}}"
        )
        assert not await editor.diagnostics(document)
        (found,) = [d for d in await editor.diagnostics(document) if d.severity == 1]
        assert (found.range.start.line, found.code) == (2, "empty-pile")
        for name, text in (
            ("compose.yaml", "services: {web: {image: x}}"),
            ("parts/mine.yaml", bundled.parts()["tricks"].read_text("utf-8")),
        ):
            assert not await editor.diagnostics(editor.write(name, text))
        case = "format: 1\ngame: kuhn-poker\ncases:\n  - name: A\n    expect: {over: true}\n"
        (found,) = await editor.diagnostics(editor.write("case.yaml", case))
        assert (found.range.start.line, found.code) == (4, "expectation")

    with_an_editor(tmp_path, use)


def test_completion_hover_and_definition_reach_into_the_base_and_its_parts(tmp_path):
    async def use(editor):
        client = editor.client
        document = editor.write(
            "mine.yaml", HEAD + "terms: {x: {about: 😀, means: count(playable) + pen"
        )
        end, inside = types.Position(3, 51), types.Position(3, 38)
        offered = await client.text_document_completion_async(types.CompletionParams(document, end))
        (item,) = offered.items
        assert (item.text_edit.new_text, stretch(item.text_edit.range)) == ("penalty", (3, 48, 51))
        hover = await client.text_document_hover_async(types.HoverParams(document, inside))
        assert "hand where follows is led" in hover.contents.value
        for position, path, line in (
            (inside, bundled.parts()["tricks"], "player.playable:"),
            (types.Position(2, 11), bundled.games()["hearts"], "format: 1"),
        ):
            asked = types.DefinitionParams(document, position)
            (found,) = await client.text_document_definition_async(asked)
            lines = path.read_text("utf-8").splitlines()
            assert (found.uri, lines[found.range.start.line].strip()) == (path.as_uri(), line)
        far = types.HoverParams(document, types.Position(99, 99))
        assert await client.text_document_hover_async(far) is None

    with_an_editor(tmp_path, use)


def test_without_pygls_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert "[lsp]" in cli("lsp", status=1).stderr


def test_columns_count_the_editors_own_text_whatever_is_tidied_away(tmp_path):
    """Each accent here is a character of its own, as macOS may save it."""
    name = "Z\u0307o\u0301\u200błw"
    start = f"phases: {{nowa: [{{say: {name}}}, {{shuffle: "

    async def use(editor):
        document = editor.write("a.yaml", f"{HEAD}{start}dekc}}]}}\nplay: [nowa]\n")
        found = next(d for d in await editor.diagnostics(document) if "dekc" in d.message)
        assert stretch(found.range) == (3, len(start), len(start) + 4)
        cursor = types.CompletionParams(document, types.Position(3, len(start) + 2))
        items = (await editor.client.text_document_completion_async(cursor)).items
        deck = next(item for item in items if item.label == "deck")
        assert stretch(deck.text_edit.range) == (3, len(start), len(start) + 2)

    with_an_editor(tmp_path, use)
