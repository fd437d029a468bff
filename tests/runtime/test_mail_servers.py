"""Mail servers that misbehave, each a real one on loopback."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest
from aiosmtpd.controller import Controller
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from members.tasks import deliver_mail
from runtime import jobs, smtp, tasks
from runtime.models import Job, Lane
from tests.programs import free_port

pytestmark = pytest.mark.django_db

ticked = Event()


@jobs.durable("tests.tick")
def tick():
    ticked.set()


class Mailbox:
    def __init__(self):
        self.received, self.delay, self.answers = 0, 0, {}

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802  (aiosmtpd's names)
        envelope.rcpt_tos.append(address)
        return self.answers.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received += 1
        await asyncio.sleep(self.delay)
        return self.answers.get("DATA", "250 OK")

    async def handle_QUIT(self, server, session, envelope):  # noqa: N802
        if "QUIT" in self.answers:
            server.transport.abort()
        return "221 Bye"


@pytest.fixture(autouse=True)
def _over_smtp(settings):
    settings.EMAIL_BACKEND, settings.EMAIL_HOST, settings.EMAIL_TIMEOUT = "runtime.smtp.PatientBackend", "127.0.0.1", 60


@pytest.fixture
def mailbox(settings):
    settings.EMAIL_PORT = free_port()
    server = Controller(Mailbox(), hostname="127.0.0.1", port=settings.EMAIL_PORT, ready_timeout=60)
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def listener(settings):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        settings.EMAIL_PORT = listener.getsockname()[1]
        yield listener


def send(tries=1):
    """The job's attempts and whether it was given up, or None once it is done."""
    deliver_mail.enqueue("member@example.org", "Hello", "")
    for _ in range(tries):
        Job.objects.update(due_at=timezone.now())
        jobs.run_next(Lane.MAIL)
    job = Job.objects.first()
    return job and (job.attempts, job.failed_at is not None)


def test_a_server_that_is_slow_to_confirm_gets_the_mail_once(mailbox, settings, monkeypatch):
    class InAHurry(smtp.PatientBackend):
        def _waiting_for_the_answer(self):
            self.connection.ehlo()
            self.connection.sock.settimeout(0.1)  # the time-out for connecting, lowered once that is over
            return super()._waiting_for_the_answer()

    monkeypatch.setattr(smtp, "PatientBackend", InAHurry)
    mailbox.delay = 0.5
    assert (send(tries=3), mailbox.received) == (None, 1)


def test_a_server_that_never_confirms_does_not_get_it_for_ever(mailbox, monkeypatch):
    monkeypatch.setattr(smtp, "ANSWER_SECONDS", 0.05)
    mailbox.delay = 600
    assert send(tries=deliver_mail.attempts + 2) == (deliver_mail.attempts, True)


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ({"RCPT": "550 No such user"}, (1, True)),
        ({"DATA": "554 Spam"}, (1, True)),
        ({"RCPT": "450 Greylisted"}, (1, False)),
        ({"DATA": "451 Try later"}, (1, False)),
        ({"QUIT": "hangs up"}, None),
    ],
)
def test_only_a_passing_refusal_is_tried_again(mailbox, answers, outcome):
    mailbox.answers = answers
    assert send() == outcome


@pytest.mark.parametrize(("greeting", "outcome"), [(b"554 No service\r\n", (1, True)), (b"421 Busy\r\n", (0, False))])
def test_a_refusal_at_the_door_is_an_outage_only_if_it_passes(listener, greeting, outcome):
    def greet():
        with listener.accept()[0] as caller:
            caller.sendall(greeting)

    with ThreadPoolExecutor() as pool:
        pool.submit(greet)
        assert send() == outcome


def test_a_silent_server_delays_no_clock_and_costs_no_attempt(listener, transactional_db, monkeypatch):
    def work(lane):
        tasks.work(lane)
        connection.close()

    monkeypatch.setattr(jobs, "prompt", lambda lane: None)
    ticked.clear()
    with ThreadPoolExecutor(8) as pool, ExitStack() as callers:
        for _ in range(tasks.SLOTS[deliver_mail.lane]):
            deliver_mail.enqueue("member@example.org", "Hello", "")
            pool.submit(work, deliver_mail.lane)
            callers.enter_context(listener.accept()[0])
        tick.enqueue()
        tasks.work(tick.lane)
        assert ticked.is_set()
    assert set(Job.objects.values_list("task", "attempts")) == {("members.deliver_mail", 0)}


def test_the_two_documented_workers_cover_every_lane(settings, monkeypatch):
    served, settings.EMBEDDED = [], False
    monkeypatch.setattr("photocracy.management.commands.worker.prepare_database", lambda: None)
    monkeypatch.setattr("photocracy.management.commands.worker.run_worker", served.extend)
    for lane in ("quick", "heavy"):
        call_command("worker", "--lane", lane)
    assert sorted(served) == sorted(Lane.values)
