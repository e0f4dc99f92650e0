"""What a state is worth to one player: the points so far, and the network's guess of the rest."""

from playspec.runtime.bits import count_bits
from playspec.runtime.learning.reading import bin_of, emit, read, read_fields, read_header
from playspec.runtime.learning.workspace import FINE, ONE, UNIT, Workspace
from playspec.runtime.machine import BEST, EVALUATE, FAULT, JUDGE, UNDECIDED

WORST = -8 * UNIT
MOST_POINTS = 2**24
NO_RESULT = -(2**40)
ALL, CHANGES = range(2)
ENTRY_WORK, WORD_WORK, RULE_WORK = 40, 2, 20  # this module does not count its own


def rebase(m: Workspace, viewer: int) -> None:
    """Makes this the state that the viewer's others are compared with."""
    base = m.bases[viewer]
    m.length = m.kept
    if m.ledger[base]:
        read_changes(m, viewer)
        read_rules(m, viewer, CHANGES, 1)
        m.add_up(m.weights[viewer], m.sums[viewer], m.sums[viewer])
    else:
        read_fields(m, viewer)
        read_rules(m, viewer, ALL, 1)
        m.add_up(m.weights[viewer], m.no_sums, m.sums[viewer])
    m.work += ENTRY_WORK * (m.length - m.kept) + WORD_WORK * m.field_words
    for word in range(m.field_words):
        m.ledger[base + word] = m.words[word]
    m.ledger[base] = 1 | m.lost  # in place of a word that nothing reads


def forget_bases(m: Workspace) -> None:
    """Rounding would add up, and one game's sums must not depend on another's."""
    for player in range(1, m.seats + 1):
        m.ledger[m.bases[player]] = 0


def read_changes(m: Workspace, viewer: int) -> None:
    """The readers of each word that differs from the base read both: the old one negatively."""
    base = m.bases[viewer]
    changed = m.changed
    dirty = m.dirty
    m.epoch += 1
    m.changed_fields = -(m.ledger[base] != 1 | m.lost)
    for word in range(m.field_words):
        if m.words[word] != m.ledger[base + word]:
            m.changed_fields |= m.ledger[m.fields_in + word]
            m.ledger[changed] = word
            changed += 1
            for at in range(m.ledger[m.dependants + word], m.ledger[m.dependants + word + 1]):
                if m.stamp[m.ledger[at]] != m.epoch:
                    m.stamp[m.ledger[at]] = m.epoch
                    m.ledger[dirty] = m.ledger[at]
                    dirty += 1
    for turn in range(2):
        for at in range(m.dirty, dirty):
            read(m, m.ledger[at], viewer, -ONE if turn else ONE)
        for at in range(m.changed, changed):
            word = m.ledger[at]
            old = m.ledger[base + word]
            m.ledger[base + word] = m.words[word]
            m.words[word] = old


def read_rules(m: Workspace, viewer: int, which: int, is_base: int) -> None:
    """And adds up the points. For CHANGES, only a rule that reads a changed field is run."""
    for player in range(1, m.seats + 1):
        m.points[player] = 0
    for rule in range(m.rules):
        old = m.ledger[m.results[viewer] + rule] if which == CHANGES else NO_RESULT
        new = (
            result_of(m, rule, viewer) if which == ALL or m.reads[rule] & m.changed_fields else old
        )
        if new != old:
            read_result_of(m, rule, old, -ONE)
            read_result_of(m, rule, new, ONE)
        if is_base:
            m.ledger[m.results[viewer] + rule] = new
        if m.is_line[rule] and new != NO_RESULT:
            m.points[m.subject[rule]] += FINE * new
    compare_sides(m, viewer)


def result_of(m: Workspace, rule: int, viewer: int) -> int:
    me = m.subject[rule] or viewer
    if not m.known_to[rule] >> viewer & 1:
        return NO_RESULT
    if not m.owner_at[rule]:
        return work_out(m, rule, me, m.argument[rule] or me)
    total = 0
    for item in range(m.argument[rule]):
        if m.small[m.owner_at[rule] + item] == viewer:
            total += work_out(m, rule, me, item + 1)
    return total


def work_out(m: Workspace, rule: int, me: int, argument: int) -> int:
    """A rule may fault, as it need not make sense just now."""
    m.work += RULE_WORK
    number = m.host(EVALUATE, m.export[rule], me, argument)
    return 0 if number == FAULT else clipped(number)


def clipped(number: int) -> int:
    return max(-MOST_POINTS, min(number, MOST_POINTS))


def read_result_of(m: Workspace, rule: int, number: int, unit: int) -> None:
    if number != NO_RESULT:
        emit(m, m.rule_column[rule], number * unit)
        if m.is_binned[rule]:
            emit(m, m.rule_column[rule] + 1 + bin_of(number), unit)


def compare_sides(m: Workspace, viewer: int) -> None:
    """The mean points of the viewer's side, and of everyone else."""
    own = 0
    others = 0
    for player in range(1, m.seats + 1):
        if m.side[viewer] >> player & 1:
            own += m.points[player]
        else:
            others += m.points[player]
    m.own_points = own // count_bits(m.side[viewer])
    m.rival_points = others // max(m.seats - count_bits(m.side[viewer]), 1)


def read_result(m: Workspace, viewer: int) -> None:
    """Once the state has been judged.

    Whoever has lost keeps their points here, or each of those would be a stake as well as a gain.
    Where all have lost, it is something to have lasted.
    """
    for player in range(1, m.seats + 1):
        m.points[player] = 0
        for line in range(m.lines):
            number = m.host(EVALUATE, line, player, 0)
            m.points[player] += 0 if number == FAULT else FINE * clipped(number)
    compare_sides(m, viewer)
    m.result = 0 if m.outcome[viewer] == UNDECIDED else m.outcome[viewer] * UNIT // BEST
    if m.have_all_lost:
        m.result = UNIT * m.moves // (8 * (m.moves + m.usual_moves))


def worth_of_points(m: Workspace) -> int:
    return m.own_points * m.own_worth // UNIT - m.rival_points * m.rival_worth // UNIT


def value_for(m: Workspace, viewer: int) -> int:
    """The viewer must have a base."""
    if not m.player:
        if m.host(JUDGE, -1, 0, 0) == FAULT:
            return WORST
        read_result(m, viewer)
        return worth_of_points(m) + m.result * m.win_worth // UNIT
    m.length = m.kept
    read_header(m, viewer)
    read_changes(m, viewer)
    read_rules(m, viewer, CHANGES, 0)
    m.add_up(m.weights[viewer], m.sums[viewer], m.spare_sums)
    m.work += ENTRY_WORK * (m.length - m.kept) + WORD_WORK * m.field_words
    return worth_of_points(m) + m.respond(m.spare_sums)
