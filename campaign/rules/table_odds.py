"""How likely each row of a table is."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from operator import add, mul

from campaign.rules import notation, odds
from campaign.rules.refusal import RefusalError

_MOST_WORK = 200_000


def row_odds(dice: str, ranges: Iterable[tuple[int, int]]) -> list[str]:
    """Blank where the dice cannot be read, or have too many falls to count."""
    try:
        ways = _ways(notation.parse(dice))
    except RefusalError:
        return ["" for _ in ranges]
    totals = sorted(ways)
    below = [0, *accumulate(ways[total] for total in totals)]
    shares = (below[bisect_right(totals, high)] - below[bisect_left(totals, low)] for low, high in ranges)
    return [odds.percent(Fraction(share) / below[-1]) for share in shares]


def _ways(roll: notation.Sum | notation.Chance) -> Mapping[int, int]:
    if not isinstance(roll, notation.Sum):
        raise RefusalError
    whole: Mapping[int, int] = {0: 1}
    for sign, factors in roll.terms:
        term: Mapping[int, int] = {sign: 1}
        for factor in factors:
            term = _joined(term, {factor: 1} if isinstance(factor, int) else _pool(factor), mul)
        whole = _joined(whole, term, add)
    return whole


def _pool(pool: notation.Pool) -> Mapping[int, int]:
    falls = pool.sides**pool.count
    if (
        pool.explodes
        or (pool.keep and (falls > _MOST_WORK // 10 or pool.sides == 66))
        or pool.count**2 * pool.sides**2 * (pool.count > 1) > 10 * _MOST_WORK
    ):
        raise RefusalError
    if pool.keep:
        return {total: int(share * falls) for total, share in odds.spread(lambda dice: pool.roll(dice, "", "")).items()}
    ways: Mapping[int, int] = {0: 1}
    for _ in range(pool.count):
        ways = _joined(ways, dict.fromkeys(notation.Pool(1, pool.sides).totals(), 1), add)
    return ways


def _joined(left: Mapping[int, int], right: Mapping[int, int], join: Callable[[int, int], int]) -> Mapping[int, int]:
    if len(left) * len(right) > _MOST_WORK:
        raise RefusalError
    ways = Counter[int]()
    for one, ways_of_one in left.items():
        for other, ways_of_other in right.items():
            ways[join(one, other)] += ways_of_one * ways_of_other
    return ways
