"""How many single faults `check --fix` repairs: python -m benchmarks.fix [COUNT] [--show]

The faults are those of benchmarks.faults that the checker finds. One counts as repaired if the new text
could be published and every edit overlaps the altered words.
"""

from argparse import ArgumentParser
from collections import Counter

from benchmarks.faults import sampled, stored
from nlg.fix.fixing import fix


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=2000)
    parser.add_argument("--show", action="store_true", help="list the faults that were not repaired")
    given, every = parser.parse_args(), Counter[str]()
    for name, faults in sampled(stored(), given.count):
        outcomes = Counter[str]()
        for source, fault in faults:
            text, end = source.altered(fault), fault.start + len(fault.new)
            fixed = fix(text, source.checker, source.report.evidence)
            if fixed.verdict.ok and not fixed.edits:
                continue
            elsewhere = any(edit.end < fault.start or edit.start > end for edit in fixed.edits)
            outcome = (
                "changed elsewhere" if elsewhere else "repaired" if fixed.verdict.publishable else "left"
            )
            outcomes[outcome] += 1
            if given.show and outcome != "repaired":
                edits = [(text[edit.start : edit.end], edit.replacement) for edit in fixed.edits]
                print(f"  {outcome} {fault.new!r}: {text[max(fault.start - 50, 0) : end + 50]!r} {edits}")
        every += outcomes
        print(f"{name:10} {dict(outcomes)}", flush=True)
    print(f"Repaired {every['repaired'] / every.total():.1%} of {every.total():,}: {dict(every)}")


if __name__ == "__main__":
    main()
