PYTHON ?= python3
BIN := .venv/bin
PYTEST = $(BIN)/pytest -n 2 --dist worksteal
QUICK := tests/core/runtime/test_fingerprint.py tests/core/test_evaluation.py tests/core/test_stats.py \
	tests/lessons/kit tests/lessons/test_course.py tests/lessons/choosing/test_nested_cv.py \
	tests/pages/shell tests/pages/room tests/test_checks.py tests/test_dependencies.py
LINTED_JS := $(addprefix lessons/kit/,gliding.js hand_in.js storage.js tapping.js) \
	$(addprefix lessons/export/,handing_in.js places.js steps.js tally/tally.js) pages/shell/memory.js

.PHONY: run quick test verify claims bench lint smoke screenshots requirements

run: .venv/run-ready  ## start the app
	$(BIN)/python -m cli $(ARGS)

quick: .venv/dev-ready  ## for use while editing; it keeps the experiments' results between runs
	$(PYTEST) --keep-results $(QUICK) $(ARGS)

test: .venv/dev-ready  ## the main suite; browser tests skip if there is no Chromium
	$(PYTEST) $(ARGS)

verify: .venv/dev-ready  ## every page in a browser, and the cases that `test` leaves out
	$(PYTEST) -m "verify and not claims" $(ARGS)

claims: .venv/dev-ready  ## the statistical claims at full size; run a lesson's when its experiment changes
	$(PYTEST) --keep-results -m claims $(ARGS)

bench: .venv/dev-ready  ## speed and memory; keep the machine otherwise idle
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/dev-ready node_modules
	node_modules/.bin/eslint $(LINTED_JS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

smoke: .venv/dev-ready  ## build the wheel, install it elsewhere and use it
	$(BIN)/pytest -m wheel

screenshots: .venv/dev-ready  ## remake docs/images
	$(BIN)/python -m benchmarks.screenshots

requirements: .venv/dev-ready  ## pin pyproject.toml's dependencies
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		--group dev -c requirements.txt -o requirements-dev.txt

.venv/run-ready: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "splitlab needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/dev-ready: .venv/run-ready requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@
