"""What becomes of a scan that has arrived in a call: a job for each purpose, each safe to repeat."""

from curation.intake.new_pictures import add_pictures
from curation.intake.replacements import take_better_scan, take_print
from curation.models import Submission
from runtime.jobs import Task

TASKS: dict[str, Task[str]] = {
    Submission.Purpose.PICTURES: add_pictures,
    Submission.Purpose.BETTER_SCAN: take_better_scan,
    Submission.Purpose.PRINT: take_print,
}
