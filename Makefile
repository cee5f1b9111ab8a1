PYTHON ?= python3
PORT ?= 8000
COLLECTION ?= sample
BIN := .venv/bin
RUN_TESTS = $(BIN)/pytest -n logical $(PYTEST)
RECENT := import sys; sys.exit(sys.version_info < (3, 11))

.PHONY: run install test test-quick test-browser test-processes test-postgresql test-model lint bench messages requirements

run: install
	@exec $(BIN)/enfilade serve --port "$(PORT)" --collection "$(COLLECTION)"

install: .venv/.installed

# Lint, and every test but those of test-browser, test-processes and test-model.
test: lint
	$(RUN_TESTS) -m "not browser and not processes and not real_model"

# Part of `make test`: no lint, no slow test, and only the first case of a parametrized one.
# tests/support/markers.py says what each marker means.
test-quick: .venv/.installed-dev
	$(RUN_TESTS) -m "not browser and not processes and not slow and not later_case"

# Needs Chromium, and `npm ci` for the accessibility checks.
test-browser: .venv/.installed-dev
	$(RUN_TESTS) -m browser

# Starts and kills real servers. Needs PostgreSQL, Redis and Caddy.
test-processes: .venv/.installed-dev
	$(RUN_TESTS) -m "processes and not browser"

# The tests of `make test` that use Django's database, again, on a PostgreSQL that this starts.
test-postgresql: .venv/.installed-dev
	$(BIN)/python -m tests.support.servers $(RUN_TESTS) -m "database and not browser and not processes and not real_model"

# The real image model, beside transformers. It installs PyTorch, and downloads 1.5 GB into the Hugging Face cache.
test-model: .venv/.installed-reference
	ENFILADE_TESTS_REAL_MODEL=1 $(BIN)/pytest $(PYTEST) -m real_model

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/enfilade makemigrations --check --dry-run

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks $(BENCH)

# Needs GNU gettext. Run it after changing a string, and again after translating it in enfilade/locale/.
messages: .venv/.installed
	$(BIN)/python -m scripts.messages

# Needs uv. Run it after changing the dependencies in pyproject.toml.
requirements:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		-c requirements.txt -o requirements-dev.txt

# An environment that a failed run left behind, or whose Python has gone, is made again.
ifneq ($(shell $(BIN)/python -c 'import pip; $(RECENT)' 2>/dev/null && echo sound),sound)
.PHONY: .venv/pyvenv.cfg
endif

.venv/pyvenv.cfg:
	@$(PYTHON) -c '$(RECENT)' 2>/dev/null || { \
		echo "Enfilade needs Python 3.11 or later. $(PYTHON) --version says: $$($(PYTHON) --version 2>&1)"; \
		echo "Install one and run this again. If it has another name, add that: PYTHON=python3.12"; exit 1; } >&2
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu, install python3-venv and run this again."; \
		exit 1; } >&2
	$(PYTHON) -m venv --clear .venv

.venv/.installed: requirements.txt pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install -q -r requirements.txt -e .
	@touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	@# Checks IIIF output against the specification. Its own pins would downgrade Pillow.
	$(BIN)/python -m pip install -q --no-deps iiif-prezi3==3.1.1
	@touch $@

.venv/.installed-reference: benchmarks/reference.txt .venv/.installed-dev
	$(BIN)/python -m pip install -q -r benchmarks/reference.txt
	@touch $@

.venv/.installed-bench: benchmarks/requirements.txt .venv/.installed-reference
	$(BIN)/python -m pip install -q -r benchmarks/requirements.txt
	@touch $@
