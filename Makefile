PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick lint pytest

# Each of the tests' processes would compile everything again.
unexport PYTHONDONTWRITEBYTECODE

run: .venv/.installed
	@$(BIN)/nextwar

# Side by side, since mypy can use only one core.
test: .venv/.installed-dev
	@$(MAKE) --no-print-directory -j2 lint pytest

# The rules, data, pictures and words. It leaves out mypy, packs, the computer's games, and whatever runs the bot.
QUICK := tests/engine tests/scenarios tests/render tests/bot/text --ignore tests/engine/players --ignore tests/scenarios/packs

quick: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --dist loadfile $(QUICK)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/.installed-dev
	$(BIN)/pytest -q -n auto --dist loadfile

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "nextwar needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.installed
