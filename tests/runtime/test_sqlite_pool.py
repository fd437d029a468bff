from contextlib import suppress

import pytest
from django.db import OperationalError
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
