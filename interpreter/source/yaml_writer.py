"""Writes a document as YAML."""

from typing import Any

import yaml

from .document import Mapping, Node, Scalar, Sequence
from .yaml_reader import looks_like_a_number


def write_yaml(node: Mapping) -> str:
    """Text that `read_yaml` reads back as the same document."""
    root = _yaml_node(node)
    assert isinstance(root, yaml.MappingNode)
    root.flow_style = False
    return str(yaml.serialize(root, allow_unicode=True, width=10_000))


def _yaml_node(node: Node) -> yaml.Node:
    if isinstance(node, Mapping):
        pairs = [(_yaml_node(node.keys[k]), _yaml_node(v)) for k, v in node.entries.items()]
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=_fits_a_line(node))
    if isinstance(node, Sequence):
        items = [_yaml_node(item) for item in node.items]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=_fits_a_line(node))
    if isinstance(node.value, str):
        style = '"' if looks_like_a_number(node.text) else None
        return yaml.ScalarNode("tag:yaml.org,2002:str", node.text, style=style)
    # The tag that PyYAML would guess is the one it leaves unwritten.
    resolver: Any = yaml.resolver.Resolver()
    return yaml.ScalarNode(resolver.resolve(yaml.ScalarNode, node.text, (True, False)), node.text)


def _fits_a_line(node: Mapping | Sequence) -> bool:
    inner = node.items if isinstance(node, Sequence) else list(node.entries.values())
    texts = [item.text for item in inner if isinstance(item, Scalar)]
    return len(texts) == len(inner) and sum(map(len, texts)) < 50
