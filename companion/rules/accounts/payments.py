"""Clearing balances in the fewest payments."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.accounts.settlement import Account

# The exact search visits every subset. This covers a session's most players and its pot.
MOST_FOR_EXACT_SEARCH = 17
MOST_FOR_QUICK_SEARCH = 10  # A few milliseconds, for what is searched again and again.


class Payment(NamedTuple):
    payer: Account
    payee: Account
    amount: int


_Pair = tuple[Account, Account]
_Search = Callable[[Mapping[Account, int]], list[Payment]]


def circles(balances: Mapping[Account, int]) -> list[list[Account]]:
    """The accounts with a balance, split into as many sets that sum to zero as possible.

    A set of n clears in n − 1 payments and no fewer, so most sets means fewest payments.
    """
    found: list[list[Account]] = []
    rest: list[Account] = []
    for account, balance in balances.items():
        # Two opposite balances are a set of some best split.
        opposite = next((other for other in rest if balances[other] == -balance), None)
        if opposite is not None:
            rest.remove(opposite)
            found.append([opposite, account])
        elif balance:
            rest.append(account)
    if len(rest) > MOST_FOR_EXACT_SEARCH:
        return [*found, rest]
    return found + [[rest[i] for i in each] for each in _split(tuple(balances[a] for a in rest))]


@lru_cache(maxsize=256)  # A page has searched before its form is sent, and so before any lock.
def _split(amounts: tuple[int, ...]) -> list[list[int]]:
    sums = [0]
    for amount in amounts:
        sums += [total + amount for total in sums]
    bits = [1 << index for index in range(len(amounts))]
    # most[subset]: how often its sum can be zero while its members are taken away one by one.
    most = [0] * len(sums)
    for subset in range(1, len(sums)):
        most[subset] = max(most[subset ^ bit] for bit in bits if subset & bit) + (not sums[subset])
    sets: list[list[int]] = []
    subset = len(sums) - 1
    while subset:
        if not sums[subset] or not sets:
            sets.append([])
        taken = max((bit for bit in bits if subset & bit), key=lambda bit: most[subset ^ bit])
        sets[-1].append(bits.index(taken))
        subset ^= taken
    return sets


def fewest_payments(balances: Mapping[Account, int]) -> list[Payment]:
    """Payments that clear balances which sum to zero."""
    parts = ({account: balances[account] for account in circle} for circle in circles(balances))
    return [payment for part in parts for payment in largest_first(part)]


def is_a_table(balances: Mapping[Account, int]) -> bool:
    return sum(map(bool, balances.values())) <= MOST_FOR_QUICK_SEARCH


def few_payments(balances: Mapping[Account, int]) -> list[Payment]:
    """Payments found quickly: the fewest for a table, and for a club fewer than its people."""
    is_exact = is_a_table(balances) and not sum(balances.values())
    return fewest_payments(balances) if is_exact else largest_first(balances)


def largest_first(balances: Mapping[Account, int]) -> list[Payment]:
    """Payments that clear balances as far as they go, found without a search."""
    left, payments = dict(balances), []
    while min(left.values(), default=0) < 0 < max(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return payments


def after_payments(balances: Mapping[Account, int], made: Sequence[Payment]) -> dict[Account, int]:
    left = dict(balances)
    for payer, payee, amount in made:
        left[payer] = left.get(payer, 0) + amount
        left[payee] = left.get(payee, 0) - amount
    return left


def bills_for(
    balances: Mapping[Account, int], earlier: Sequence[Payment], made: Sequence[Payment]
) -> list[Payment]:
    """The bills that settle these balances: what was paid `earlier`, and the fewest more.

    Paying them changes none. But if, of all the payments `made`, one is asked for by no bill, as
    in an imported record, the bills are drawn up around it.
    """

    def drawn_up(paid: Sequence[Payment], search: _Search) -> dict[_Pair, int]:
        return sums_by_pair([*paid, *search(after_payments(balances, paid))])

    bills, paid = drawn_up(earlier, fewest_payments), Counter[_Pair]()
    for count, (payer, payee, amount) in enumerate(made, 1):
        paid[payer, payee] += amount
        if paid[payer, payee] > bills.get((payer, payee), 0):
            bills = drawn_up(made[:count], few_payments)
    return [Payment(*pair, amount) for pair, amount in bills.items()]


def sums_by_pair(payments: Iterable[Payment]) -> dict[_Pair, int]:
    sums: dict[_Pair, int] = {}
    for payer, payee, amount in payments:
        sums[payer, payee] = sums.get((payer, payee), 0) + amount
    return sums
