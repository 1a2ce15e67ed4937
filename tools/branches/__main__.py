"""`python -m tools.branches COMMAND`: the harness's verify, guard or accept, with branches measured."""

from indicatrix_conformance.cli import main
from tools.branches.instrumented_copy import InstrumentedCopy
from tools.numerical_code import INDICATRIX

if __name__ == "__main__":
    copy = InstrumentedCopy(INDICATRIX)
    copy.put_first_on_path()
    main(obj=copy.coverage)
