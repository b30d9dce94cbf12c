"""Times what a user waits for, in this checkout and at an earlier commit, taking turns."""

from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import browser, club, forecasts, requests
from tests.benchmarks.versions import Version, installed
from tests.site.harness import MANAGE

MEASURES = {
    # First, so that its memory doesn't count what a huge upload leaves behind.
    "forecasts": forecasts.forecasts,
    "actions": requests.actions,
    "pages": requests.pages,
    "uploads": requests.uploads,
    "browser": browser.board,
    "club": club.evening,
}
# Two runs of the same code differ by less than this.
MOST = 1.25
# A first load, a forecast's memory and the delay that it adds to play may grow, up to these.
LIMITS = {"kB": 300, "MB": 400, "times": 1.5}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("base", help="the earlier commit")
    parser.add_argument("measures", nargs="*", help=f"some of: {' '.join(MEASURES)}")
    options = parser.parse_args()
    measures = [MEASURES[name] for name in options.measures or MEASURES]
    line, slower = "{:<52} {:>12} {:>12} {:>6} {}".format, 0
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        commands = {"before": installed(options.base), "now": MANAGE}
        versions = [
            stack.enter_context(Version.running(folder / k, v)) for k, v in commands.items()
        ]
        print(line("", options.base, "Now", "Ratio", ""))
        for measure in measures:
            for work, unit, (before, now) in measure(versions):
                figures = [f"{figure:,.1f} {unit}" for figure in (before, now)]
                verdict = "SLOWER" * (now > LIMITS.get(unit, before * MOST))
                print(line(work, *figures, f"{now / before:.2f}", verdict), flush=True)
                slower += bool(verdict)
    raise SystemExit(bool(slower))


main()
