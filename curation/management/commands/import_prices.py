import csv
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from curation.actions.films import set_prices
from curation.models import Membership, Role
from films import money
from films.price_lists import BadPriceList, PriceList, read_price_list
from runtime.database import prepare_database
from runtime.refusals import Refused
from spreadsheets import LARGEST_FILE


class Command(BaseCommand):
    help = "Set a call's prices from a CSV or xlsx file, and print the list as it was understood."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("--call", metavar="SLUG", help="the last part of the call's address")
        target.add_argument("--dry-run", action="store_true", help="only print the list; needs no call")

    def handle(self, *args: Any, file: Path, call: str | None, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(LARGEST_FILE + 1)
            price_list = read_price_list(data, None) if call is None else import_into(call, data)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except (BadPriceList, Refused) as error:
            raise CommandError(f"{file}: {error}") from None
        currency = price_list.currency
        csv.writer(self.stdout, lineterminator="\n").writerows(
            (price.film, money.plain_amount(price.amount, currency or money.NO_CURRENCY), currency)
            for price in price_list.prices
        )
        for film in price_list.unpriced:
            self.stderr.write(f"{film} is listed without a price, and was passed over.")


def import_into(slug: str, data: bytes) -> PriceList:
    prepare_database()
    # The log needs somebody to name, and the command line acts for the call's first organiser.
    organiser = Membership.objects.active().filter(call__slug=slug, role=Role.ORGANISER).order_by("pk").first()
    if organiser is None:
        raise CommandError(f"There is no call “{slug}”. Give the last part of its address.")
    call = organiser.call
    price_list = read_price_list(data, call.currency, call.films.values_list("name", flat=True))
    set_prices(organiser, {price.film: price.amount for price in price_list.prices})
    return price_list
