"""The site speaks English, is ready for other languages, and writes dates and money as each reader does."""

from datetime import UTC, datetime

import pytest
from django.template import Context, Template

from runtime import locales


@pytest.mark.parametrize(
    ("browser", "expected"),
    [
        ("en-GB,en;q=0.9", ["Tue, 1 Jul 2031, 22:59 UTC", "1 Jul 2031", "€1,234.50"]),
        ("en-US", ["Tue, Jul 1, 2031, 10:59 PM UTC", "Jul 1, 2031", "€1,234.50"]),
        ("de-DE;q=1,en", ["Di., 1. Juli 2031, 22:59 UTC", "01.07.2031", "1.234,50 €"]),
        ("de-US", ["Di., 1. Juli 2031, 22:59 UTC", "01.07.2031", "1.234,50 €"]),
        *((junk, ["Tue, 1 Jul 2031, 22:59 UTC", "1 Jul 2031", "€1,234.50"]) for junk in ["", "*", "../x", "xx-YY"]),
    ],
)
def test_dates_and_money_are_written_as_the_browser_asks(browser, expected):
    template = Template('{{ when|moment|striptags }}|{{ when|day }}|{{ 123450|money:"EUR" }}')
    with locales.override(browser):
        written = template.render(Context({"when": datetime(2031, 7, 1, 22, 59, tzinfo=UTC)}))
    assert " ".join(written.split()).split("|") == expected
