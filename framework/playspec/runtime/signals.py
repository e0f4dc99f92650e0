"""How running code reports to the outside: faults and events."""

from playspec.runtime.machine import FAULT, LONGEST_CHAIN, Machine


def fail(m: Machine, site: int, detail: int) -> int:
    """The first site of a chain is the fault itself; the rest are the calls that led to it."""
    length = m.chain_length
    if length < LONGEST_CHAIN:
        m.chain_site[length] = site
        m.chain_detail[length] = detail
        m.chain_length = length + 1
    return FAULT


def tell(m: Machine, event: int, a: int, b: int, c: int, d: int) -> int:
    """Gives the listener's reply, or 0."""
    if m.checked:  # noqa: SIM102 - alone, the test is dropped from the fast build unread
        if m.listening:
            return max(m.host(event, a, b, c, d), 0)
    return 0
