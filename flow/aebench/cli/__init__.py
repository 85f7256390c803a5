"""The `aebench` command. Each subcommand imports what it needs late, to keep start-up short."""

import gc
import signal
import sys
from collections.abc import Callable

import typer

from aebench.cli import bench, clean, compare, listing, new, pick, report, setup, verify
from aebench.cli.command import StrictCommand
from aebench.cli.display import show_error
from aebench.errors import AebenchError, RequestError, from_os_error
from aebench.toolchain import process

INTERRUPTED = 130
# Syntax trees and netlists are many small objects that stay alive. At Python's default, searching
# them for cycles takes a quarter of a cached run.
OBJECTS_PER_COLLECTION = 50_000

app = typer.Typer(
    help="ASIC benchmarks for authenticated-encryption hardware.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "setup": setup.setup,
    "doctor": setup.doctor,
    "list": listing.list_designs,
    "new": new.new,
    "verify": verify.verify,
    "bench": bench.bench,
    "report": report.report,
    "compare": compare.compare,
    "pick": pick.pick,
    "clean": clean.clean,
}
for _name, _command in _COMMANDS.items():
    app.command(_name, cls=StrictCommand)(_command)


def main() -> None:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        app()
    except AebenchError as error:
        show_error("aebench", error)
        sys.exit(error.exit_status)
    except OSError as error:
        show_error("aebench", from_os_error(error))
        sys.exit(RequestError.exit_status)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _interrupt(number: int, frame: object) -> None:
    process.stop_all()
    sys.stderr.write(
        "\nInterrupted. Finished steps are kept; the same command goes on from there.\n"
    )
    raise KeyboardInterrupt
