from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from photocracy import environment
from runtime.sqlite.base import pooled_connections


@pytest.fixture
def wrapper(tmp_path, django_db_blocker):
    """Makes what each thread has."""
    with django_db_blocker.unblock():
        yield lambda: ConnectionHandler({"default": environment.sqlite(tmp_path / "pooled.sqlite3")})["default"]


def test_a_connection_is_used_again_and_sees_what_others_have_written_since(wrapper, tmp_path):
    first, other, later = wrapper(), wrapper(), wrapper()
    with pooled_connections():
        first.cursor().execute("CREATE TABLE numbers AS SELECT 1 AS number UNION SELECT 2 UNION SELECT 3")
        other.connect()
        half_read, kept = first.cursor().execute("SELECT * FROM numbers"), first.connection
        half_read.fetchone()
        first.close()
        other.cursor().execute("DELETE FROM numbers")
        assert later.cursor().execute("SELECT * FROM numbers").fetchall() == []
        assert later.connection is kept
        later.close()
        other.close()
    assert [path.name for path in tmp_path.glob("pooled*")] == ["pooled.sqlite3"]  # whole, for whoever copies it


@pytest.mark.parametrize("statement", ["BEGIN", "SELECT * FROM nothing"])
def test_a_connection_that_was_left_in_a_bad_state_is_not(wrapper, statement):
    first, later = wrapper(), wrapper()
    with pooled_connections():
        with suppress(OperationalError):
            first.cursor().execute(statement)
        left = first.connection
        first.close()
        later.connect()
        assert later.connection is not left
        later.close()


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_writers_wait_their_turn_and_get_it_however_a_transaction_ends(wrapper, ending):
    def write():
        other = wrapper()
        other.cursor().execute("PRAGMA busy_timeout = 0")  # so only the queue can make it wait
        other.cursor().execute("INSERT INTO numbers VALUES (2)")
        other.close()

    first = wrapper()
    with pooled_connections(), ThreadPoolExecutor(1) as thread:
        first.cursor().execute("CREATE TABLE numbers (number UNIQUE)")
        with pytest.raises(IntegrityError):
            first.cursor().execute("INSERT INTO numbers VALUES (1), (1)")
        first.cursor().execute("BEGIN IMMEDIATE")
        writing = thread.submit(write)
        assert not wait([writing], timeout=0.1).done
        getattr(first, ending)()
        writing.result(timeout=20)
        assert first.cursor().execute("SELECT * FROM numbers").fetchall() == [(2,)]
        first.close()
