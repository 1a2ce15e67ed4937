"""Serves one adapter under a memory limit: `python -m <this module> FOLDER MODULE:OBJECT BYTES`."""

import re
import sys
from contextlib import suppress
from pathlib import Path

from indicatrix_conformance import serve


def limit_memory(more_bytes: int) -> None:
    """Make any allocation fail that would grow this process by more than so much. Only Linux can."""
    if sys.platform == "linux":
        import resource

        held = 1024 * int(re.findall(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[0])
        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        # A lower limit that is already in force cannot be raised, and serves as well.
        with suppress(ValueError, OverflowError):
            resource.setrlimit(resource.RLIMIT_DATA, (held + more_bytes, ceiling))


def main(folder: str, target: str, more_bytes: str) -> None:
    sys.path.insert(0, folder)
    # Libraries reserve buffers for each core as they load, which must not count against the limit.
    # If loading fails, `serve` meets the same error and reports it.
    with suppress(Exception):
        serve.load(target).describe()
    limit_memory(int(more_bytes))
    serve.serve(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
