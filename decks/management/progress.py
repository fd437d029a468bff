from django.core.management.base import OutputWrapper


class Tenths:
    """Progress in ten lines at most, which suits a log as well as a terminal."""

    def __init__(self, stderr: OutputWrapper) -> None:
        self.stderr, self.told = stderr, 0

    def __call__(self, done: int, total: int) -> None:
        if (tenths := 10 * done // total) > self.told:
            self.told = tenths
            self.stderr.write(f"{done} of {total} cards", str)
