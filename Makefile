PYTHON ?= python3
DEV := .venv/bin

.PHONY: demo test lint

demo: .venv-demo/installed
	.venv-demo/bin/nextlib recommend examples/web-api

test: .venv/installed
	$(DEV)/pytest -q -n 2

lint: .venv/installed
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/lint-imports

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet -e .
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(DEV)/pip install --quiet -e '.[dev]'
	touch $@
