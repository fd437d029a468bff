PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
WITH_TOOLS := .venv/.installed-with-tools

.PHONY: run demo test faults lint check-wheel screenshots constraints

run: $(INSTALLED)
	$(BIN)/photocracy serve $(ARGS)

demo: $(INSTALLED)
	$(BIN)/photocracy demo $(ARGS)

test: $(WITH_TOOLS)
	$(BIN)/pytest $(ARGS)
	$(BIN)/pytest --size services $(ARGS)

faults: $(WITH_TOOLS)
	$(BIN)/pytest --faults tests/faults $(ARGS)
	$(BIN)/pytest --faults --size services tests/faults $(ARGS)

lint: $(WITH_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	data=$$(mktemp -d) && PHOTOCRACY_DATA=$$data $(BIN)/photocracy makemigrations --check --dry-run && rm -r $$data

check-wheel: $(WITH_TOOLS)
	$(BIN)/python .ci/check_wheel.py

screenshots: $(WITH_TOOLS)
	$(BIN)/python -m docs.screenshots

bench-%: $(WITH_TOOLS)
	$(BIN)/python -m benchmarks.$* $(ARGS)

# Pins the versions that are installed now. Names and versions only, so that the file works with any index.
constraints: $(WITH_TOOLS)
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Photocracy needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; false; }

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(WITH_TOOLS): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(INSTALLED)
