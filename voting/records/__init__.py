"""The files with which anybody can check a result: each picture's totals as CSV, and ballots in Pabulib's format."""
