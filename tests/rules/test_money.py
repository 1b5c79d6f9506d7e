import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.refusal import RefusalError
from characters.rules import money


@pytest.mark.parametrize(
    ("text", "eighths"),
    [
        *[(quarter, 2) for quarter in ("1/4", "¼", "0.25", "0,25", ".25", "1 / 4 silver talent", "a quarter")],
        *[(nine, 9) for nine in ("1 ⅛", "1⅛", "1 1/8", "1.125", "1⅛ Silver")],
        ("2 silver", 16),
        ("2silver", 16),
        ("one gold talent", 32),
        ("two talents of gold", 64),
        ("half a talent", 4),
        ("a cow", 32),
        ("3 cattle", 96),
        ("3 head of cattle", 96),
        ("12 cattle and 5 gold", 544),
        ("1 cow, 1 gold, and ½ silver", 68),
        ("1,000", 8000),
        ("Free", 0),
    ],
)
def test_an_amount_reads_as_people_write_it(text, eighths):
    assert money.read_amount(text) == eighths


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/3", "eighths"),
        ("-2", "negative"),
        ("1,125", "thousands or a fraction"),
        ("2 pigs", "Can't read"),
        ("gold", "Can't read"),
        ("1/0", "Can't read"),
        ("2 and 3", "unit"),
        ("99999999", "at most"),
    ],
)
def test_an_unclear_amount_is_refused_with_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        money.read_amount(text)


@given(st.integers(0, money.MOST))
def test_what_is_printed_reads_back(amount):
    printed = money.silver(amount), money.gold(amount), money.in_cattle(amount)
    assert [money.read_amount(each) for each in printed] == [amount] * 3


def test_prices_are_printed_with_fractions():
    assert [money.price(n) for n in (0, 1, 9, 112)] == ["free", "⅛ silver", "1⅛ silver", "14 silver"]
