"""The one way into a compiled game."""

from playspec.runtime.generator import game_seed, seed_streams
from playspec.runtime.machine import (
    ANSWERING,
    APPLY,
    ASK_AGAIN,
    AUTOMATIC,
    EVALUATE,
    EXCHANGE,
    FAULT,
    JUDGE,
    LIST,
    LISTING,
    NO_TIME,
    PLAY_OUT,
    PLAYER_SLOTS,
    REFUSED,
    RESEED,
    REWIND,
    ROLL_OUT,
    RUN_RULE,
    SAMPLE,
    SCORE,
    START,
    TALLY,
    TALLY_WORDS,
    TIMING_OUT,
    WAIT,
    WAITING,
    Machine,
)
from playspec.runtime.questions import add_up_scores, charge_budget
from playspec.runtime.sampling import blank_locals, exchange, forget_chance, redeal, reseed
from playspec.runtime.standing import judge
from playspec.runtime.tally import row_width, tally_game

MOST_DEALS = 200


def enter(m: Machine, request: int, a: int, b: int, c: int) -> int:
    """Gives FAULT, REFUSED for an illegal move, a rule's result, or else 0."""
    if request == RUN_RULE:  # also from inside a plugin, so the call in progress is left alone
        return m.run_rule(a, b, c, m.first_free)
    m.chain_length = 0
    m.fuel = m.most_steps
    if request == EVALUATE:
        m.scratch[0] = c
        return m.run_rule(a, b, 0, 1)
    m.mode = WAITING
    m.seat = 0
    m.at = NO_TIME
    if request >= REWIND:
        return look_ahead(m, request, a, b, c)
    if request == PLAY_OUT:
        return play_out(m, a, b)
    if request == SAMPLE:
        return sample(m, a, b)
    if request == RESEED:
        reseed(m, a)
        return 0
    if request == EXCHANGE:
        exchange(m, a, b, c)
        return 0
    if request == SCORE:
        return add_up_scores(m, 0)
    if request == TALLY:
        return tally_game(m, a)
    if request == LIST:
        return list_options(m, a)
    if request == START:
        status = start(m, a)
    elif not m.player:
        return REFUSED
    else:
        if request == APPLY:
            m.mode = ANSWERING
            m.answer = a
            m.seat = b
            m.at = c
        elif request != ASK_AGAIN:
            m.mode = TIMING_OUT
        status = proceed(m)
    return FAULT if status == FAULT else m.mode == ANSWERING


def start(m: Machine, seed: int) -> int:
    for word in range(m.field_words):
        m.words[word] = m.initial[word]
    seed_streams(m, seed)
    for player in range(1, m.seats + 1):
        m.median[player] = m.given_median[player]
        m.spread[player] = m.given_spread[player]
        m.mistake_rate[player] = m.given_mistake_rate[player]
    return m.play()


def form_of(m: Machine, figure: int, player: int) -> int:
    """How a player fared in a series' earlier games. It is given only for a game's start."""
    return m.given_form[figure * PLAYER_SLOTS + player]


def proceed(m: Machine) -> int:
    """Resumes the innermost frame, and then each caller with the result of its callee."""
    frame = m.top
    while frame:
        caller = m.frame_caller[frame]
        status = m.resume(m.frame_site[frame], frame)
        if status == WAIT:
            return WAIT
        m.result = status
        frame = caller
    return m.result


def list_options(m: Machine, player: int) -> int:
    m.count = 0
    m.wrong_count = 0
    m.mode = LISTING
    m.seat = player
    return FAULT if m.player and proceed(m) == FAULT else 0


def sample(m: Machine, player: int, seed: int) -> int:
    """Deals again until whoever is being asked has a move, since everyone knows that they have."""
    forget_chance(m, player, seed)
    blank_locals(m)
    for _ in range(MOST_DEALS):
        redeal(m, player)
        m.fuel = m.most_steps
        if list_options(m, 0) == FAULT:
            return FAULT
        if m.count or m.wrong_count or not m.player:
            break
    return 0


def look_ahead(m: Machine, request: int, a: int, b: int, c: int) -> int:
    """Serves a bot. Afterwards the mover's options are listed, and `total_moves` is up to date."""
    if request == JUDGE:
        status = judge(m, a)
    elif request == REWIND:
        status = rewind(m, a, b, c)
    else:
        if request == ROLL_OUT:
            m.mode = AUTOMATIC
            m.budget = a
        else:
            m.mode = ANSWERING
            m.answer = a
            m.seat = b
        status = proceed(m)
    m.follows_secret = m.picked != 0 and not m.picked >> m.player & 1
    m.total_moves = m.moves + m.timeouts
    return FAULT if status == FAULT else m.player


def rewind(m: Machine, player: int, seed: int, size: int) -> int:
    """To one of the `worlds` that are kept behind the state, which has `size` words."""
    world = size * (1 + seed % m.worlds)
    for word in range(size):
        m.words[word] = m.words[world + word]
    forget_chance(m, player, seed)
    return list_options(m, player)


def play_out(m: Machine, seed: int, end: int) -> int:
    """Plays random games from `game` to `end`, or until the budget or the tally is used up."""
    m.mode = AUTOMATIC
    width = row_width(m)
    while m.game < end and m.budget > 0 and m.tally_length + width <= TALLY_WORDS:
        m.fuel = m.most_steps
        status = proceed(m) if m.is_midgame else start(m, game_seed(seed, m.game))
        m.is_midgame = status == WAIT
        if status == FAULT or status == WAIT:
            return FAULT if status == FAULT else 0
        if m.keeps_tally and tally_game(m, game_seed(seed, m.game)) == FAULT:
            return FAULT
        for player in range(1, m.seats + 1):
            m.wins[player] += m.winners >> player & 1
        m.total_moves += m.moves
        charge_budget(m)
        m.game += 1
    return 0
