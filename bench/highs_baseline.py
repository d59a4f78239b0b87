"""How the baselines run HiGHS."""

import time

import highspy


def quiet_highs(solver: str) -> highspy.Highs:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.setOptionValue("solver", solver)
    return highs


def both_ends(highs: highspy.Highs) -> tuple[float, list[float]]:
    """The seconds inside HiGHS, and the least and greatest value. The second may start from the first."""
    start = time.perf_counter()
    ends = []
    for sense in (highspy.ObjSense.kMinimize, highspy.ObjSense.kMaximize):
        highs.changeObjectiveSense(sense)
        highs.run()
        ends.append(highs.getObjectiveValue())
    return time.perf_counter() - start, ends
