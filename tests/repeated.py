"""What `make test` runs again on PostgreSQL and Redis, besides the tests that are marked `services`.

A test is repeated if it uses the database, and its path or its name has one of these words.
"""

WORDS = {
    "races and locks": ["race", "racing", "simultaneous", "at_once"],
    "sockets, which go through Redis": ["socket", "voting/test_live"],
    "jobs, the worker and the services themselves": ["tests/runtime/", "tests/faults/", "test_mail"],
    "backups, and what releases stored": ["backup", "restor", "tests/released/", "migrat", "upgrad"],
    "counts of queries": ["queries", "query_counts"],
    # SQLite ignores `select_for_update` and the lengths of columns, and has its own ideas of case, NUL and order.
    "SQL that differs": [
        "test_access",  # every route
        "curation/test_people",
        "curation/test_pictures",
        "images/",
        "decks/test_takedowns",
        "decks/test_plates",
        "decks/test_corrections",
        "decks/test_importing",
        "games/test_playing",
        "games/test_seating",
        "photocracy/test_deleting",
        "photocracy/test_owner",
        "photocracy/test_personal_data",
        "voting/test_board",
        "voting/test_comments",
        "voting/test_results",
        "voting/test_rounds",
        "voting/test_simulation",
    ],
    "one whole path": ["test_whole_path"],
}


def is_repeated(test_id):
    name = test_id.partition("[")[0]
    return any(word in name for words in WORDS.values() for word in words)
