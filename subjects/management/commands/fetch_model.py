from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from runtime.database import make_data_folder
from runtime.isolation import Overrun
from subjects import fetching
from vision import model_files


class Command(BaseCommand):
    help = "Fetch the model that sees what pictures show (813 MB), or check the one that is there."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.MODEL_FOLDER.is_relative_to(settings.DATA_FOLDER):
            make_data_folder()
        self.tenths = 0
        try:
            fetching.fetch_here(self.tell)
        except (model_files.FetchFailed, Overrun) as error:
            raise CommandError(f"{error} Run this again to go on from where it stopped.") from None
        fetching.tell_other_machines()
        self.stdout.write(f"{model_files.NAME} is in {settings.MODEL_FOLDER}")

    def tell(self, done: int, total: int) -> None:
        if (tenths := 10 * done // total) > self.tenths:
            self.tenths = tenths
            self.stderr.write(f"{done // 10**6} of {total // 10**6} MB", str)
