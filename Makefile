# Each target first makes the environment that it needs, in .venv.
# In an environment of your own, such as conda's, add BIN= to use that instead.
PYTHON ?= python3
BIN ?= .venv/bin/
needs = $(if $(BIN),.venv/has-$(1))
RUN = $(BIN)python -m
export PATH := $(if $(BIN),$(abspath $(BIN)):)$(PATH)

.PHONY: lab test test-browser test-install lint notebooks site bench
.PRECIOUS: .venv/has-%

lab: $(call needs,lab)
	$(BIN)fourfold start notebooks

test: $(call needs,test)
	$(RUN) pytest --nbval --nbval-current-env --doctest-modules --doctest-glob='*.md' \
		--ignore tests/browser --ignore tests/install tests src docs README.md CONTRIBUTING.md notebooks

test-browser: $(call needs,dev)
	$(RUN) pytest tests/browser

test-install: $(call needs,dev)
	$(RUN) pytest tests/install

lint: $(call needs,dev)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

notebooks: $(call needs,test)
	$(RUN) tools.run_notebooks

site: $(call needs,site)
	$(RUN) tools.site $(if $(REPO),--repo '$(REPO)')

bench: $(call needs,bench)
	$(RUN) benchmarks $(ONLY)

.venv/has-%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fourfold needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --editable '.[$*]'
	touch $@
