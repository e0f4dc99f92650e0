"""The one way into the history filter."""

from playspec.runtime.filtering.evidence import record_step
from playspec.runtime.filtering.ledger import Ledger
from playspec.runtime.filtering.mixing import deal_afresh, mix_once
from playspec.runtime.filtering.repairs import fits, repair
from playspec.runtime.filtering.survey import survey

RECORD, FIND, MIX, DEAL_AFRESH = range(4)
PAUSED, DONE = 0, 1


def enter(m: Ledger, request: int) -> int:
    """Works until it is DONE, or has spent its `effort`, or else gives an alarm.

    RECORD gives FAULT or 0. The next call of any other goes on where this one stopped.
    """
    if request == RECORD:
        return record_step(m)
    m.alarm = 0
    m.has_pins = 1
    m.pays_for_fuel = request == FIND
    while not m.alarm:
        if request == FIND and fits(m):
            survey(m)
            return DONE
        if m.effort <= 0:
            return PAUSED
        if request == FIND:
            m.effort -= 1
            repair(m)
        elif request == MIX:
            mix_once(m)
        elif deal_afresh(m):
            return DONE
    return m.alarm
