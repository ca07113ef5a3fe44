"""The `grader` command. Each subcommand imports its machinery only when it runs, so `--help` is quick."""

import errno
import io
import sys

import click

from .. import __version__
from .._errors import GraderError, UsageError
from .check import check
from .grade import grade
from .play import play
from .replay import replay
from .scenarios import scenarios


@click.group(
    commands=[grade, check, replay, scenarios, play], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="blackjack-grader")
def cli() -> None:
    """Grade beginners' Python Blackjack programs by playing them."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(cli.main(prog_name="grader", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        _fail("Stopped.", 130)
    except UsageError as error:
        _fail(f"Error: {error}", 2)
    except GraderError as error:
        _fail(f"The grader failed: {error}", 3)
    except OSError as error:
        status = 3 if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT) or not error.filename else 2
        _fail(f"Error: {error.filename or 'the grader could not go on'}: {error.strerror or error}", status)
    except Exception as error:
        _fail(f"The grader failed: {type(error).__name__}: {error}", 3)


def _fail(message: str, status: int) -> None:
    # A message can quote a file's name or contents.
    click.echo("".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message), err=True)
    sys.exit(status)
