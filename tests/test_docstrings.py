"""Each package opens with what it is for, and with an example that works."""

import doctest
from importlib import import_module

import pytest

import interpreter

from .helpers import ROOT

FOLDERS = sorted(path.parent.relative_to(ROOT) for path in ROOT.glob("interpreter/**/__init__.py"))


@pytest.mark.parametrize("name", [".".join(folder.parts) for folder in FOLDERS])
def test_a_packages_example_works(name, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    package = import_module(name)
    names = {**vars(package), "load": interpreter.load}
    example = doctest.DocTestParser().get_doctest(package.__doc__, names, name, None, 0)
    assert any(line.want for line in example.examples)
    assert doctest.DocTestRunner().run(example).failed == 0
