"""Writes the steps' entries in the JSON Schema: python -m interpreter.builtins.schema"""

import json
import re
from typing import Any

from ..source.base import bundled
from . import LIBRARY

_PROPERTIES = re.compile(r'(    "step": \{\n.*?      "properties": \{\n).*?(\n      \})', re.DOTALL)


def step_properties() -> dict[str, dict[str, Any]]:
    keys = {name: verb.key for name, verb in LIBRARY.verbs.items()} | LIBRARY.keys
    return {name: {"description": key.description, **key.schema} for name, key in keys.items()}


def main() -> None:
    path = bundled.SCHEMAS / "ruleset.schema.json"
    lines = ",\n".join(
        f'        "{name}": {json.dumps(entry, ensure_ascii=False)}'
        for name, entry in step_properties().items()
    )
    text = _PROPERTIES.sub(lambda found: found[1] + lines + found[2], path.read_text("utf-8"), 1)
    path.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
