"""The `cardrules` command, and how its failures reach the user."""

import codecs
import gc
import io
import os
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import click

# In the order of the help.
_NAMES = (
    *("list", "show", "play", "resume", "replay", "serve", "new", "validate", "test", "diff"),
    *("simulate", "compare", "balance", "tune", "print", "schema", "lsp"),
)
# What sysexits.h has for an internal error, so that a script can tell it from a fault in the rules.
_OUR_FAULT = 70
# Python looks for garbage after each 700 new objects, which takes a tenth of a short command.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Modules(Mapping[str, click.Command]):
    """Each command is imported only when it is asked for."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in _NAMES:
            raise KeyError(name)
        command: click.Command = import_module(f"{__package__}.commands.{name}").command
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from ..engines.failures import InternalError, internal_error
        from ..extras import MissingExtra
        from ..source.base.problems import RulesError, printable

        try:
            return super().invoke(ctx)
        except RulesError as error:
            click.echo(str(error), err=True)
            if ctx.meta.get("json"):
                from .arguments import echo_json

                echo_json({"problems": [problem.as_json() for problem in error.problems]})
            ctx.exit(1)
        except MissingExtra as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            what = f"cannot use '{error.filename}': " if error.filename else ""
            raise click.ClickException(printable(f"{what}{error.strerror or error}")) from None
        except (click.ClickException, click.exceptions.Exit, click.Abort, EOFError):
            raise
        except Exception as error:
            ours = error if isinstance(error, InternalError) else internal_error(error, "here")
            click.echo(printable(str(ours)), err=True)
            ctx.exit(_OUR_FAULT)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the stream was closed when we started
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # An ASCII locale is most often no locale at all, in a terminal that speaks UTF-8. A
            # pipe on Windows has a code page, which lacks the suits and most languages' letters.
            is_poor = codecs.lookup(stream.encoding).name == "ascii" or sys.platform == "win32"
            unset = is_poor and not os.getenv("PYTHONIOENCODING")
            # A terminal that lacks a suit symbol gets a question mark, not a traceback.
            stream.reconfigure(encoding="utf-8" if unset else None, errors="replace")


@click.group(
    cls=_Commands, commands=_Modules(), context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="cardrules")
def main() -> None:
    """Check, play and measure card and dice games that are written as YAML rule files.

    GAME is a name from 'cardrules list', or a file's path.
    """
    _prepare_streams()


def run() -> None:
    """`main`, for a process that does nothing else."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        main(prog_name="cardrules")
    finally:
        gc.freeze()  # or Python would go through every object once more as it leaves
