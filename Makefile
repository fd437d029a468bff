ifeq ($(OS),Windows_NT)  # with a POSIX shell, such as Git's
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
VENV := .venv/pyvenv.cfg
INSTALLED := .venv/.installed
WITH_TOOLS := .venv/.installed-with-tools
WITH_JS_TOOLS := node_modules/.package-lock.json
SIDE_BY_SIDE := --numprocesses logical --maxprocesses 8 --maxschedchunk 1

.PHONY: run demo test test-model faults lint messages check-wheel screenshots constraints

run: $(INSTALLED)
	$(BIN)/photocracy serve $(ARGS)

demo: $(INSTALLED)
	$(BIN)/photocracy demo $(ARGS)

test: $(WITH_TOOLS)
	$(BIN)/pytest $(SIDE_BY_SIDE) $(ARGS)
	$(BIN)/pytest $(SIDE_BY_SIDE) --size services -m "services or repeated" $(ARGS)

# The model, in the cache where the tests and the benchmark look for it: 813 MB, once for all checkouts.
test-model: $(WITH_TOOLS)
	PHOTOCRACY_MODEL="$$($(BIN)/python -c 'from tests.programs import MODEL; print(MODEL)')" $(BIN)/photocracy fetch_model

faults: $(WITH_TOOLS)
	$(BIN)/pytest --faults tests/faults $(ARGS)
	$(BIN)/pytest --faults --size services tests/faults $(ARGS)

lint: $(WITH_TOOLS) $(WITH_JS_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	data=$$(mktemp -d) && PHOTOCRACY_DATA=$$data $(BIN)/photocracy makemigrations --check --dry-run && rm -r $$data
	npm run --silent lint

# Brings the catalogues up to date with the source, and compiles them. Needs GNU gettext.
messages: $(INSTALLED)
	for domain in django djangojs; do $(BIN)/photocracy makemessages --all --domain $$domain --no-wrap --no-location \
		--no-obsolete --ignore tests --ignore node_modules --ignore benchmarks --ignore docs || exit; done
	cd translations && ../$(BIN)/django-admin compilemessages

check-wheel: $(WITH_TOOLS)
	$(BIN)/python .ci/check_wheel.py

screenshots: $(WITH_TOOLS)
	$(BIN)/python -m docs.screenshots

bench-%: $(WITH_TOOLS)
	$(BIN)/python -m benchmarks.$* $(ARGS)

# Pins the versions that are installed now. Names and versions only, so that the file works with any index.
constraints: $(WITH_TOOLS)
	grep ';' constraints.txt > constraints.new  # pins that depend on the platform are kept by hand
	$(BIN)/pip freeze --exclude-editable $$(sed 's/==.*//; s/^/--exclude /' constraints.new) >> constraints.new
	mv constraints.new constraints.txt

$(VENV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Photocracy needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; false; }

$(INSTALLED): pyproject.toml constraints.txt | $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(WITH_TOOLS): pyproject.toml constraints.txt | $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(INSTALLED)

$(WITH_JS_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund
