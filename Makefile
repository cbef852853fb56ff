PYTHON ?= python3
# The address of PyTorch's CPU index spares `make setup` the CUDA build; see docs/install.md.
TORCH_INDEX ?=
BIN := .venv/bin

.PHONY: install setup demo test lint

# What a user needs.
install: .venv/usable

.venv/usable: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[logmap]'
	touch $@

# Every extra, and the development tools.
setup: .venv/installed

.venv/installed: .venv/usable
	$(BIN)/pip install --quiet $(if $(TORCH_INDEX),--index-url $(TORCH_INDEX)) torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[logmap,torch,cluster,hobbit,plot,frame,dev]'
	touch $@

demo: install
	$(BIN)/python examples/demo.py

test: setup
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
