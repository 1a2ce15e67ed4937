import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from tools.manual.sources import stage


def build(site: Path) -> int:
    """Write the manual to SITE/manual, and return Sphinx's exit status. Any warning is a failure."""
    with tempfile.TemporaryDirectory() as folder:
        source, html, cache = (str(Path(folder, part)) for part in ("source", "html", "cache"))
        stage(Path(source))
        settings = str(Path(__file__).parent)
        status = build_main(["--quiet", "--fail-on-warning", "-c", settings, "-d", cache, source, html])
        if status == 0:
            # Pages of an earlier build would otherwise outlive their sources.
            shutil.rmtree(site / "manual", ignore_errors=True)
            shutil.copytree(html, site / "manual")
    return status


if __name__ == "__main__":
    sys.exit(build(Path(sys.argv[1])))
