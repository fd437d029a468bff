"""One test must learn nothing from the site that another has had."""

from django.urls import reverse

from runtime.models import Job
from tests.factories import make_call, make_member
from tests.servers import answers
from tests.visitor import Visitor


def test_the_next_test_gets_the_same_site_without_its_jobs_limits_or_log(transactional_db, shared_site):
    visitor = Visitor(shared_site, make_member(make_call()))

    def is_limited():
        return visitor.post(reverse("account_change_password"))[0] == 429

    with shared_site.lent() as site:
        assert any(is_limited() for _ in range(100))
        Job.objects.create(task="tests.later", arguments=[], lane="quick", due_at="2999-01-01T00:00Z")
        with site.log_path.open("a") as log:
            log.write("Traceback")
        first = site.web
    with shared_site.lent() as site:
        assert (site.web, Job.objects.exists(), "Traceback" in site.log, is_limited()) == (first, False, False, False)


def test_a_site_that_was_killed_or_set_up_otherwise_is_started_afresh(transactional_db, shared_site, monkeypatch):
    with shared_site.lent() as site:
        site.kill()
    with shared_site.lent() as site:
        assert answers(site.url)
    monkeypatch.setenv("PHOTOCRACY_URL", "http://club.example")
    with shared_site.lent() as site:
        assert "http://club.example/" in site.log
