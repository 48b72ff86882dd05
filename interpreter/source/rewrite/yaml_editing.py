"""Changes values in the text of a rule file, and leaves its comments and layout alone."""

import re

import yaml

from ..base.document import Mapping, Node, Scalar, duplicate, mappings, same, word
from ..base.files import source_from_text
from ..base.problems import Problems, RulesError
from ..formats.shorthand import expand_shorthand, short_form, shortened
from ..formats.yaml_loader import loader
from ..formats.yaml_reader import read_yaml
from ..formats.yaml_writer import write_entry, write_yaml
from ..variants.changes import Path
from ..variants.merge import Merger, is_steps

_Entry = tuple[yaml.Node, yaml.Node]
# Null does more than leave these out: a step that names one is then skipped.
_SKIPPED_IF_NULL = (("phases",), ("actions",), ("scoring", "points"))
# An entry that is added to the file itself goes after the last of these that it has.
_HEAD = ("format", "name", "extends")


def read_own(text: str) -> Mapping:
    """What one file says, in its long forms. Raises RulesError."""
    problems = Problems()
    document = read_yaml(source_from_text("the rules", text), problems)
    problems.raise_errors()
    expand_shorthand(document)
    return document


def patched(text: str, patch: Mapping, beneath: Mapping) -> str:
    """The file with a patch laid over it. `beneath` is all that the file builds on."""
    own = read_own(text)
    wanted = duplicate(own)
    order = patch.section("order")
    Merger(Problems(), wanted).lay(_without(patch, "order"), False, set())
    for key, names in order.items():
        wanted.put(word("order", key.place), listing := wanted.section("order"))
        listing.put(key, names)
    _drop_needless_nulls(wanted, own, beneath)
    return rewritten(text, wanted)


def _without(mapping: Mapping, key: str) -> Mapping:
    rest = duplicate(mapping)
    if key in rest.entries:
        rest.drop(key)
    return rest


def _drop_needless_nulls(wanted: Mapping, own: Mapping, beneath: Mapping) -> None:
    below, written = dict(mappings(beneath)), dict(mappings(own))
    for path, mapping in list(mappings(wanted)):
        component = [
            doc.section("components").section("".join(path[1:2])) for doc in (own, beneath)
        ]
        is_generated = path[2:] == ("list",) and any(part.get("every") for part in component)
        for name in mapping.removed():
            was_null = path in written and name in written[path].removed()
            is_below = path in below and below[path].get(name)
            if not (was_null or is_below or is_generated or path in _SKIPPED_IF_NULL):
                mapping.drop(name)


def rewritten(text: str, wanted: Mapping) -> str:
    """The file as `wanted` has it. If edits in place cannot do that, it is written afresh."""
    edited = text
    try:
        for path, key, node in list(_edits(read_own(text), wanted, ())):
            edited = _Text(edited).with_entry(path, key, node, wanted)
        if not list(_edits(read_own(edited), wanted, ())):
            return edited
    except (RulesError, yaml.YAMLError):
        pass  # an alias, say, stood for what was changed
    return write_yaml(shortened(wanted))


def _edits(old: Mapping, new: Mapping, path: Path) -> list[tuple[Path, Scalar, Node | None]]:
    """Each entry to write, or with None to take out. Those go last, so that no map is emptied."""
    found: list[tuple[Path, Scalar, Node | None]] = []
    for name, node in new.entries.items():
        before = old.entries.get(name)
        if isinstance(before, Mapping) and isinstance(node, Mapping) and not is_steps(path, name):
            found += _edits(before, node, (*path, name))
        elif before is None or not same(before, node):
            found.append((path, new.keys[name], node))
    return found + [(path, old.keys[name], None) for name in old.entries if name not in new.entries]


class _Text:
    def __init__(self, text: str) -> None:
        self.text = text if text.endswith("\n") else f"{text}\n"
        root = yaml.compose(self.text, loader())
        assert isinstance(root, yaml.MappingNode)
        self.root = root
        self.starts = [0, *(found.end() for found in re.finditer("\n", self.text))]

    def with_entry(self, path: Path, key: Scalar, node: Node | None, wanted: Mapping) -> str:
        holder, above = self.root, None
        for depth, name in enumerate(path):
            above = _entry(holder, name)
            if above is None or not isinstance(above[1], yaml.MappingNode):
                # It is in a short form, so all of it is written again.
                whole = dict(mappings(wanted))[path[:depth]]
                return self._put(holder, path[:depth], whole.keys[name], whole.entries[name])
            holder = above[1]
        if node is not None:
            return self._put(holder, path, key, node)
        return self._remove(holder, key.text, above)

    def _put(self, holder: yaml.MappingNode, path: Path, key: Scalar, node: Node) -> str:
        node, entry = short_form(node, (*path, key.text)), _entry(holder, key.text)
        in_flow = bool(holder.flow_style)
        written = write_entry(key, node, in_flow)
        margin = " " * holder.value[0][0].start_mark.column if holder.value else ""
        written = written.replace("\n", f"\n{margin}")
        if entry:
            start, end = self._offset(entry[0].start_mark), self._end(entry[1])
            value_start = self._offset(entry[1].start_mark)
            if "\n" not in written + self.text[start:value_start]:  # keep any lining up
                start, written = value_start, write_entry(key, node, in_flow, with_key=False)
            return self._spliced(start, end, written)
        if in_flow:
            at = self._end(holder.value[-1][1]) if holder.value else self._end(holder) - 1
            return self._spliced(at, at, ", " * bool(holder.value) + written)
        last = holder.value[-1]
        if not path and key.text in _HEAD:
            earlier = _HEAD[: _HEAD.index(key.text)]
            last = next((e for e in reversed(holder.value) if e[0].value in earlier), last)
        at = self._line_end(self._end(last[1]))
        return self._spliced(at, at, f"\n{margin}{written}")

    def _remove(self, holder: yaml.MappingNode, name: str, above: _Entry | None) -> str:
        if (entry := _entry(holder, name)) is None:
            return self.text
        index = holder.value.index(entry)
        start, end = self._offset(entry[0].start_mark), self._end(entry[1])
        if len(holder.value) == 1 and above:
            colon = self.text.index(":", self._offset(above[0].end_mark))
            return self._spliced(colon + 1, self._end(holder), " {}")
        if not holder.flow_style:
            return self._spliced(self.starts[entry[0].start_mark.line], self._line_end(end) + 1, "")
        if index:
            return self._spliced(self._end(holder.value[index - 1][1]), end, "")
        return self._spliced(start, self._offset(holder.value[1][0].start_mark), "")

    def _offset(self, mark: yaml.Mark) -> int:
        return self.starts[mark.line] + mark.column

    def _end(self, node: yaml.Node) -> int:
        """Of its last letter. YAML's own mark lies past the comments that follow a block."""
        while isinstance(node, yaml.CollectionNode) and not node.flow_style:
            last = node.value[-1]
            node = last[1] if isinstance(node, yaml.MappingNode) else last
        return len(self.text[: self._offset(node.end_mark)].rstrip())

    def _line_end(self, offset: int) -> int:
        return self.text.index("\n", offset)

    def _spliced(self, start: int, end: int, text: str) -> str:
        return self.text[:start] + text + self.text[end:]


def _entry(mapping: yaml.MappingNode, name: str) -> _Entry | None:
    return next((entry for entry in mapping.value if entry[0].value == name), None)
