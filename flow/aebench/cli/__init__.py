"""The `aebench` command. Each subcommand imports what it needs late, to keep start-up short."""

import signal
import sys

import typer

from aebench.cli import bench, clean, compare, listing, new, pick, report, setup, verify
from aebench.cli.display import show_error
from aebench.errors import AebenchError, RequestError, from_os_error
from aebench.toolchain import process

INTERRUPTED = 130

app = typer.Typer(
    help="ASIC benchmarks for authenticated-encryption hardware.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("setup")(setup.setup)
app.command("doctor")(setup.doctor)
app.command("list")(listing.list_designs)
app.command("new")(new.new)
app.command("verify")(verify.verify)
app.command("bench")(bench.bench)
app.command("report")(report.report)
app.command("compare")(compare.compare)
app.command("pick")(pick.pick)
app.command("clean")(clean.clean)


def main() -> None:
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
