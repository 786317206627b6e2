PYTHON ?= python3
BIN := .venv/bin
# `make run TORCH=cpu` takes PyTorch's CPU build, which on Linux spares about 3 GB of CUDA.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

.PHONY: run install test lint lint-js bench

run: install
	$(BIN)/cdt app

install: .venv/installed

HAS_NODE := $(and $(shell command -v node),$(shell command -v npm))

# The browser tests take axe from node_modules.
test: .venv/installed-dev $(if $(HAS_NODE),node_modules/installed)
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The dashboard needs no Node, so without it only these checks are left out. With CI set, that fails.
ifeq ($(HAS_NODE),)
lint-js:
	@echo "Node or npm is not on the PATH, so the JavaScript was not checked. Install Node 20.19 or later."
	@test -z "$(CI)"
else
lint-js: node_modules/installed
	node_modules/.bin/tsc
	node_modules/.bin/oxlint cdt_core/ui/web tests/web
endif

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.in_browser
	$(BIN)/python -m benchmarks.classroom

.venv/installed: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
ifeq ($(TORCH),cpu)
	$(BIN)/python -m pip install --quiet --no-deps --index-url $(TORCH_INDEX) $(shell grep '^torch==' requirements.txt)
endif
	$(BIN)/python -m pip install --quiet -r requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

node_modules/installed: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
