PYTHON ?= python3
BIN := .venv/bin
PYTEST := -m pytest -p tests.quick_start -n auto --maxprocesses 4 --dist loadfile
TOO_OLD := The course needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.12
NBVAL := --nbval --nbval-current-env solutions/*/*.ipynb
# Python skips the .pth file of an editable install if it is hidden, as iCloud makes those in .venv.
lab teach: export PYTHONPATH := $(CURDIR)
# Containers often set this, and then each of the tests' many processes compiles afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab teach bytecode test lint site test-site test-slow slides masters test-oldest test-binder test-colab

# A student's JupyterLab, on copies of the lessons in my-course/.
lab: .venv/has-course
	$(BIN)/regcourse start

# An instructor's JupyterLab, on the whole course, with formgrader and Create Assignment.
teach: .venv/has-course
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter lab --allow-root

# The sandbox is read-only, so without this each worker would compile what it imports.
bytecode: .venv/has-course
	@$(BIN)/python -m compileall -q helpers regcourse

# Many of these wait for a time limit or a browser, so even two cores have work for three.
test: .venv/has-tools bytecode
	$(BIN)/python $(PYTEST) -n 3 -m "not slow" tests $(NBVAL)

lint: .venv/has-tools node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy helpers regcourse website slides --explicit-package-bases
	$(BIN)/lint-imports
	npm run --silent lint

# REPOSITORY=https://github.com/OWNER/NAME adds the links to GitHub and Binder.
site: .venv/has-tools node_modules/.package-lock.json
	rm -rf build/site
	$(BIN)/sphinx-build --fail-on-warning --fresh-env --quiet -d build/doctrees -c website . build/site

# A deck for each lesson, and every figure as a file.
slides: .venv/has-course node_modules/.package-lock.json
	rm -rf build/slides
	$(BIN)/python -m slides build/slides

test-site: site
	$(BIN)/python $(PYTEST) -m "not slow" tests/site

# What `test` and `test-site` leave out, to stay quick.
test-slow: site bytecode
	$(BIN)/python $(PYTEST) -m slow tests $(NBVAL)
	@# Named beside `tests`, this folder would be passed over.
	$(BIN)/python $(PYTEST) -m slow tests/site

# Release the masters, then run them and store the outputs that nbval compares.
masters: .venv/has-course
	$(BIN)/regcourse release --run

# The tests, less the installs and the browser, on the lowest version of each dependency.
test-oldest: .venv/has-tools
	$(BIN)/uv venv --clear --python $(BIN)/python .venv-oldest
	$(BIN)/uv pip install --python .venv-oldest --resolution lowest-direct -e ".[test]"
	.venv-oldest/bin/python $(PYTEST) -m "not installs and not browser" tests $(NBVAL)

# The masters, in the conda-forge environment that Binder builds. Needs micromamba.
test-binder:
	micromamba create --yes --prefix "$(CURDIR)/.venv-binder" --file environment.yml
	micromamba install --yes --prefix "$(CURDIR)/.venv-binder" -c conda-forge nbval
	micromamba run --prefix "$(CURDIR)/.venv-binder" python -m pytest $(NBVAL)

# Every lesson and a homework as standalone notebooks, on Colab's versions. `make test-slow` tries one.
test-colab: .venv/has-tools
	COLAB_LESSONS=all $(BIN)/python -m pytest tests/course/test_colab.py

.venv/has-course: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(TOO_OLD)" or None)'
	@echo "Setting up .venv. The first time, this takes a minute or two."
	@# A .venv whose setup never finished may belong to another Python.
	$(PYTHON) -m venv $(if $(wildcard $@),,--clear) .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/has-tools: .venv/has-course
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --loglevel error
