from datetime import date, timedelta

import pytest

import fcastudio as fca
from fcastudio.engine.scaling.editing import cuts_text, typed_cuts

DAYS = [date(2021, 1, 5) + timedelta(18 * step) for step in range(60)]


def table(cells):
    return "name;day\n" + "".join(f"visit {number};{cell}\n" for number, cell in enumerate(cells))


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%d/%m/%Y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%m/%d/%Y 9:30 PM",
        "%Y-%m-%dT10:00:00Z",
    ],
)
def test_dates_are_cut_at_the_start_of_a_year(form):
    context = fca.read_text(table([*(day.strftime(form) for day in DAYS), ""]))
    assert context.attributes == ("day < 2022-01-01", "2022-01-01 ≤ day < 2023-01-01", "day ≥ 2023-01-01")
    years = [[day.year == year for year in (2021, 2022, 2023)] for day in DAYS]
    assert context.matrix.tolist() == [*years, [False] * 3]


def test_a_few_dates_are_values_in_the_order_of_time():
    context = fca.read_text(table(["02.01.2024", "30.12.2023", "2.1.2024"] * 3))
    assert context.attributes == ("day = 2023-12-30", "day = 2024-01-02")


def test_day_and_month_are_never_guessed():
    with pytest.warns(UserWarning, match="Day and month cannot be told apart"):
        context = fca.read_text(table(["01/02/2024", "03/02/2024"] * 3))
    assert context.attributes == ("day = 01/02/2024", "day = 03/02/2024")


def test_an_impossible_date_is_named():
    with pytest.raises(fca.InputError, match="Line 62, column “day”: “2023-02-30” is not a date"):
        fca.read_text(table([*DAYS, "2023-02-30"]))


def test_cut_points_are_typed_as_years_months_or_days():
    assert (
        cuts_text(typed_cuts("2024-3-15, 2020; 2022-07", True), True) == "2020-01-01; 2022-07-01; 2024-03-15"
    )
    with pytest.raises(fca.InputError, match="“2022-13” is not a date"):
        typed_cuts("2022-13", True)
