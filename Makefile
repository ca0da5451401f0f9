PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test setup

demo: setup
	$(BIN)/wordfit choose "這將使這___訊息容易解釋" 錯誤 錯 差錯 失察 過失
	$(BIN)/wordfit choose "大臣は事故の___を取って辞任した。" 責任 負担 義務
	$(BIN)/wordfit choose "I need a cup of ___ coffee to wake up." strong powerful mighty

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
