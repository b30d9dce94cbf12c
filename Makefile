# Needs only Python 3.11+ and make. Pass options along with ARGS: make run ARGS=--lan
PYTHON ?= python3
VENV ?= .venv
# The last release.
BASE ?= ec1920a
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PY := $(BIN)/python
# Few of the installed files are ever imported, so each is compiled on first use, and kept.
INSTALL := $(PY) -m pip install --quiet --disable-pip-version-check --no-compile --constraint constraints.txt
unexport PYTHONDONTWRITEBYTECODE
PYTEST := $(PY) -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
# Installing also builds the type and the icons.
BUILT_FROM := pyproject.toml constraints.txt megazoria/build.py characters/emblems.py
CATALOGUE := megazoria/locale/es/LC_MESSAGES/django

.PHONY: run check quick test soak test-postgres test-install lint bench messages

run: $(VENV)/installed $(CATALOGUE).mo
	$(PY) manage.py serve --demo $(ARGS)

# Three at a time, the longest first, so that no core is idle while a test waits.
check: $(VENV)/installed-dev $(CATALOGUE).mo
	$(MAKE) --jobs=3 --keep-going test test-postgres lint test-install

quick: $(VENV)/installed-dev $(CATALOGUE).mo
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(PYTEST) -m quick $(ARGS)

test: $(VENV)/installed-dev $(CATALOGUE).mo
	$(PYTEST) $(ARGS)

# The random and exhaustive tests, at full length.
soak: $(VENV)/installed-dev $(CATALOGUE).mo
	SOAK=1 $(PYTEST) -m soak $(ARGS)

# The tests that depend on the database, on a PostgreSQL that it starts and then deletes.
test-postgres: $(VENV)/installed-dev $(CATALOGUE).mo
	$(PY) -m tests.postgres $(PY) -m pytest -m postgres $(ARGS)

# Installs the last commit from a wheel and from a git URL, and plays a fight on each.
test-install: $(VENV)/installed-dev
	$(PY) -m pytest tests/site/installation.py

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIN)/djlint templates --check --lint --extension jinja --profile jinja
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Times this checkout against an earlier commit: make bench BASE=HEAD~3 ARGS='actions pages'
bench: $(VENV)/installed-dev $(CATALOGUE).mo
	$(PY) -m tests.benchmarks $(BASE) $(ARGS)

# Collects new strings into the Spanish catalogue, and lists those to translate. Needs gettext.
messages: $(VENV)/installed-dev
	$(PY) -m tests.catalogue

$(CATALOGUE).mo: $(CATALOGUE).po | $(VENV)/installed
	$(PY) -m megazoria.build

$(VENV)/installed: $(BUILT_FROM)
	$(create-venv)
	$(INSTALL) --editable . hatchling polib
	@touch $@

# It includes the above, in one run of pip.
$(VENV)/installed-dev: $(BUILT_FROM)
	$(create-venv)
	$(INSTALL) --editable '.[dev,postgres]'
	@touch $(VENV)/installed $@

define create-venv
@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Megazoria needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
test -d $(BIN) && $(PY) -m pip --version >/dev/null || $(PYTHON) -m venv $(VENV)
endef
