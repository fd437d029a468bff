"""Django's SQLite backend, with a pool like the one that it has for PostgreSQL, and a queue for writers."""
