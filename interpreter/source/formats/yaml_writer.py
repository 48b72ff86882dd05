"""Writes a document as YAML."""

from typing import Any

import yaml

from ..base.document import Mapping, Node, Scalar, Sequence
from .yaml_reader import looks_like_a_number

_MAP = "tag:yaml.org,2002:map"
_WIDTH = 10_000


def write_yaml(node: Mapping) -> str:
    """Text that `read_yaml` reads back as the same document."""
    root = _yaml_node(node)
    assert isinstance(root, yaml.MappingNode)
    root.flow_style = False
    return str(yaml.serialize(root, allow_unicode=True, width=_WIDTH))


def write_entry(key: Scalar, node: Node, in_flow: bool, with_key: bool = True) -> str:
    """`key: value` as it would stand in a map, or inside its braces."""
    name = _key_node(key) if with_key else _text_node("k")
    root = yaml.MappingNode(_MAP, [(name, _yaml_node(node))], flow_style=in_flow)
    text = str(yaml.serialize(root, allow_unicode=True, width=_WIDTH)).strip()
    text = text[1:-1] if in_flow else text
    return text if with_key else text.removeprefix("k: ")


def _yaml_node(node: Node) -> yaml.Node:
    if isinstance(node, Mapping):
        pairs = [(_key_node(node.keys[k]), _yaml_node(v)) for k, v in node.entries.items()]
        return yaml.MappingNode(_MAP, pairs, flow_style=_fits_a_line(node))
    if isinstance(node, Sequence):
        items = [_scalar_node(i) if isinstance(i, Scalar) else _yaml_node(i) for i in node.items]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=_fits_a_line(node))
    if node.shown:
        both = [("value", _scalar_node(node)), ("shown", _text_node(node.shown))]
        return yaml.MappingNode(_MAP, [(_text_node(k), v) for k, v in both], flow_style=True)
    return _scalar_node(node)


def _key_node(key: Scalar) -> yaml.Node:
    """Quotes are what let a piece have a name that an expression could not spell."""
    return _text_node(key.text, quoted=True) if key.style else _scalar_node(key)


def _text_node(text: str, quoted: bool = False) -> yaml.Node:
    quoted = quoted or looks_like_a_number(text) or not text.isprintable()
    return yaml.ScalarNode("tag:yaml.org,2002:str", text, style='"' if quoted else None)


def _scalar_node(node: Scalar) -> yaml.Node:
    if isinstance(node.value, str):
        return _text_node(node.text)
    # The tag that PyYAML would guess is the one it leaves unwritten.
    resolver: Any = yaml.resolver.Resolver()
    return yaml.ScalarNode(resolver.resolve(yaml.ScalarNode, node.text, (True, False)), node.text)


def _fits_a_line(node: Mapping | Sequence) -> bool:
    inner = node.items if isinstance(node, Sequence) else list(node.entries.values())
    texts = [item.text for item in inner if isinstance(item, Scalar)]
    return len(texts) == len(inner) and sum(map(len, texts)) < 50
