from django.db.models import F

from runtime.models import Job


def let_pass(time):
    """As far as the jobs can tell. Their leases and retries are data, so a test need not sit them out."""
    Job.objects.update(due_at=F("due_at") - time)
