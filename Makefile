PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, and each would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check-python check-scripts bench soak fuzz playthroughs oldest installs windows vscode

run: .venv/installed
	$(BIN)/playspec run big-points --players 3
	$(BIN)/playspec simulate big-points --players 3 --games 100000

test:
	$(MAKE) -j2 check-python check-scripts
	$(BIN)/pytest -q -n auto --dist loadgroup

check-python: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-scripts: node_modules/installed
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	.ci/need chromium fonts-dejavu-core

bench: .venv/installed-dev
	$(BIN)/python tests/benchmarks/run.py

soak: .venv/installed-dev
	.ci/need chromium fonts-dejavu-core
	$(BIN)/pytest -q -n auto -m soak
	$(BIN)/python tests/games/soak.py
	$(BIN)/python tests/bots/strength.py

fuzz: .venv/installed-dev
	$(BIN)/python tests/fuzz/run.py

playthroughs: .venv/installed-dev
	$(BIN)/python tests/games/playthroughs.py

oldest: node_modules/installed
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) tests/release/oldest.py > .venv-oldest/constraints.txt
	.venv-oldest/bin/python -m pip install --quiet -c .venv-oldest/constraints.txt --editable ".[dev]"
	.ci/need chromium fonts-dejavu-core
	.venv-oldest/bin/pytest -q -n auto --dist loadgroup

installs:
	$(PYTHON) tests/release/installs.py

windows: .venv/installed
	$(BIN)/python tests/release/windows.py

vscode:
	cd editors/vscode && npm install --no-package-lock --no-audit --no-fund --silent
	mkdir -p dist
	cd editors/vscode && npx vsce package --skip-license --allow-missing-repository --out ../../dist/playspec.vsix

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[dev]"
	touch $@ .venv/installed

node_modules/installed: package.json
	.ci/need npm
	npm install --no-package-lock --no-audit --no-fund --silent
	touch $@
