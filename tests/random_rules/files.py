"""The text of each seed's rule file."""

from random import Random

import yaml

from .card_effects import WithCardEffects
from .generator import Generator


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):
    def ignore_aliases(self, data):
        return True


def rule_file(seed):
    generator = WithCardEffects if seed % 3 == 0 else Generator
    document = generator(Random(seed), repeats=0.5 if seed % 5 == 4 else 0).game()
    return yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, width=10_000, default_flow_style=None
    )
