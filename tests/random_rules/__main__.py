"""python -m tests.random_rules COUNT [FIRST], on every core."""

import sys
import traceback
from collections import Counter
from multiprocessing import Pool

from interpreter import RulesError

from .check import check


def outcome(seed):
    try:
        return check(seed)
    except RulesError as error:
        print(*(problem for problem in error.problems if problem.severity == "error"), flush=True)
        return Counter(WRONG=1)
    except Exception:
        print(f"seed {seed}: {traceback.format_exc(limit=-1)}", flush=True)
        return Counter(WRONG=1)


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    with Pool(maxtasksperchild=50) as pool:
        totals = sum(pool.imap_unordered(outcome, range(first, first + count), 10), Counter())
    print(dict(totals))
    sys.exit("WRONG" in totals)
