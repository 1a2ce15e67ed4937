"""A scratch copy of a package, in which the numerical code records the branches that it takes."""

import os
import sys
import zlib
from pathlib import Path

import numpy as np

from indicatrix_conformance.report.model import Branch, BranchCoverage
from indicatrix_conformance.storage import write_file
from tools.branches.instrument import Site, instrument
from tools.numerical_code import NumericalCode

FOLDER = Path("build/branches")
MOST_FILES = 1024
FLAGS_PER_FILE = 1024


class InstrumentedCopy:
    """Brings the copy in `folder` up to date, and lowers its flags. A folder serves one run at a time."""

    def __init__(self, code: NumericalCode, folder: Path = FOLDER) -> None:
        self.folder = folder.absolute()
        self.sites: list[Site] = []
        contents = {file: path.read_bytes() for file, path in _files(code.package).items()}
        free = list(range(MOST_FILES))
        for file, text in code.sources().items():
            # Flags go by the file's name, so that an edit elsewhere leaves its compiled kernels valid.
            wanted = zlib.crc32(file.encode()) % MOST_FILES
            free.remove(slot := wanted if wanted in free else free[0])
            rewritten, sites = instrument(file, text, slot * FLAGS_PER_FILE)
            if len(sites) > FLAGS_PER_FILE:
                raise ValueError(f"{file} has more than {FLAGS_PER_FILE} branches. Split it.")
            contents[file] = rewritten.encode()
            self.sites += sites
        _mirror(contents, self.folder / code.package.name)
        write_file(self.folder / "branch_flags.py", Path(__file__).with_name("branch_flags.py").read_bytes())
        self._flags = np.memmap(self.folder / "flags", np.uint8, "w+", shape=MOST_FILES * FLAGS_PER_FILE)
        self._places = np.array([site.flag for site in self.sites])

    def put_first_on_path(self) -> None:
        """Make this process, and those that it starts, import the copy instead of the package."""
        sys.path.insert(0, str(self.folder))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [sys.path[0], os.environ.get("PYTHONPATH")]))

    def take_reached(self) -> list[bool]:
        """Whether each site was reached since the last call."""
        reached = self._flags[self._places] > 0
        self._flags[self._places] = 0
        return reached.tolist()

    def coverage(self) -> BranchCoverage:
        missed = [Branch(*site[:3]) for site in self.sites if not self._flags[site.flag]]
        return BranchCoverage(len(self.sites) - len(missed), len(self.sites), missed)


def _files(package: Path) -> dict[str, Path]:
    paths = (path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(package).as_posix(): path for path in paths}


def _mirror(contents: dict[str, bytes], package: Path) -> None:
    """Write only what differs, because Numba recompiles the kernels of a file that was touched."""
    present = _files(package)
    for file in present.keys() - contents.keys():
        present[file].unlink()
    for file, content in contents.items():
        if file not in present or present[file].read_bytes() != content:
            write_file(package / file, content)
