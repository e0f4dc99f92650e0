"""Reads and changes the digits of an action."""

from playspec.runtime.bits import wrapping_add
from playspec.runtime.filtering.ledger import ALL_MISSED, Ledger
from playspec.runtime.generator import mix


def move_of(m: Ledger, action: int) -> int:
    low = 0
    high = m.move_count
    while high - low > 1:
        middle = (low + high) >> 1
        if m.move_first[middle] <= action:
            low = middle
        else:
            high = middle
    return low


def digit_of(m: Ledger, action: int, move: int, argument: int) -> int:
    return (action - m.move_first[move]) // m.argument_stride[argument] % m.argument_radix[argument]


def without_missed(m: Ledger, action: int, missed: int) -> int:
    move = move_of(m, action)
    known = action
    for argument in range(m.move_arguments[move], m.move_arguments[move + 1]):
        if missed >> argument - m.move_arguments[move] & 1:
            known -= digit_of(m, action, move, argument) * m.argument_stride[argument]
    return known


def appearance(m: Ledger, action: int, missed: int) -> int:
    """Equal for actions that read alike, once these arguments are left out."""
    if missed == ALL_MISSED:
        return 0
    move = move_of(m, action)
    text = m.move_name[move]
    for argument in range(m.move_arguments[move], m.move_arguments[move + 1]):
        if not missed >> argument - m.move_arguments[move] & 1:
            label = digit_of(m, action, move, argument) + m.argument_low[argument]
            text = mix(wrapping_add(mix(text + 1), label))
    return text


def read_labels(m: Ledger, argument: int, digit: int) -> int:
    """Puts the digit's labels in `label`, rising, and gives how many there are."""
    low = m.argument_low[argument]
    if m.argument_fewest[argument] < 0:
        m.label[0] = digit + low
        return 1
    labels = m.argument_labels[argument]
    table = m.argument_ranks[argument]
    size = 0
    of_this_size = 1
    while size < m.argument_fewest[argument] or digit >= of_this_size:
        digit -= of_this_size if size >= m.argument_fewest[argument] else 0
        size += 1
        of_this_size += m.ranks[table + size * labels + labels - 1]
    if size > m.subjects:
        return 0
    label = labels - 1
    for position in range(size, 0, -1):
        while m.ranks[table + position * labels + label] > digit:
            label -= 1
        digit -= m.ranks[table + position * labels + label]
        m.label[position - 1] = label + low
    return size


def rank_of_labels(m: Ledger, argument: int, size: int) -> int:
    """Among the picks of that size."""
    if m.argument_fewest[argument] < 0:
        return m.label[0]
    rank = 0
    for position in range(size):
        row = m.argument_ranks[argument] + (position + 1) * m.argument_labels[argument]
        rank += m.ranks[row + m.label[position] - m.argument_low[argument]]
    return rank


def face_labelled(m: Ledger, argument: int, label: int) -> int:
    """The subject that is the name of a labelled piece, or 0 for an unseen one or none."""
    subject = m.kind_base[m.argument_kind[argument]] + label
    return m.face[subject] if label and subject < m.kind_end[m.argument_kind[argument]] else 0


def list_named(m: Ledger, action: int, missed: int) -> int:
    """Puts in `named` the faces of the secret pieces that the action names, and gives how many."""
    move = move_of(m, action)
    count = 0
    for argument in range(m.move_arguments[move], m.move_arguments[move + 1]):
        is_told = not missed >> argument - m.move_arguments[move] & 1
        if is_told and m.argument_kind[argument] >= 0:
            for index in range(read_labels(m, argument, digit_of(m, action, move, argument))):
                m.named[count] = face_labelled(m, argument, m.label[index])
                count += m.named[count] != 0 and count < m.subjects
    return count


def renamed_action(m: Ledger, action: int, step: int) -> int:
    move = move_of(m, action)
    result = action
    for argument in range(m.move_arguments[move], m.move_arguments[move + 1]):
        if m.argument_kind[argument] >= 0:
            size = read_labels(m, argument, digit_of(m, action, move, argument))
            before = rank_of_labels(m, argument, size)
            for index in range(size):
                label = renamed_label(m, argument, m.label[index], step)
                at = index
                while at and m.label[at - 1] > label:
                    m.label[at] = m.label[at - 1]
                    at -= 1
                m.label[at] = label
            result += (rank_of_labels(m, argument, size) - before) * m.argument_stride[argument]
    return result


def renamed_label(m: Ledger, argument: int, label: int, step: int) -> int:
    face = face_labelled(m, argument, label)
    if not face or m.renamed[face] == face or step < m.renamed_from[face]:
        return label
    other = m.renamed[face] - m.kind_base[m.argument_kind[argument]]
    low = m.argument_low[argument]
    return other if other >= low and other < low + m.argument_labels[argument] else label
