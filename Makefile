PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test test-slow lint format stubs

demo: .venv/installed
	$(BIN)/kernelfit analyze examples/kernels/demo.ll -t gfx900,MI300X,gfx1100

test: .venv/installed-dev
	$(BIN)/pytest -n auto -m "not slow"

# Builds the wheels and the container image, and runs them.
test-slow: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint proto

format: .venv/installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

stubs: .venv/installed-dev
	$(BIN)/python scripts/generate_stubs.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Workers may not write byte code, so it is compiled here.
.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q client service
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q client service
	touch $@ .venv/installed
