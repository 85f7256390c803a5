# `make bench` and `make test` set everything up on first use. README.md explains the variables.

PYTHON ?= python3
STUDY ?= $(if $(filter nightly,$(MAKECMDGOALS)),nightly)
OUT ?= $(if $(filter nightly publish,$(MAKECMDGOALS)),runs/nightly)
DESIGN ?= $(if $(STUDY),,spongewrap-keccak200)
BIN := .venv/bin

ifeq ($(PDK_ROOT),)
ifneq ($(wildcard ../shared/pdk),)
PDK_ROOT := $(abspath ../shared/pdk)
endif
endif

# The recipes read these from the environment, so that the shell takes them as text.
export DESIGN STUDY STAGE TECH CLOCK SWEEP SEEDS GLITCH JOBS OUT ROWS PDK_ROOT
export CONTAINER CONTAINER_BUILD_FLAGS CONTAINER_RUN_FLAGS BASE

AEBENCH := $(if $(CONTAINER),scripts/in_container.sh,$(BIN)/aebench)
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
READY := $(if $(CONTAINER),,$(BIN)/.installed)

.PHONY: bench verify nightly publish report site perf test lint setup

bench: $(READY)
	@$(AEBENCH) bench $${DESIGN:+"$$DESIGN"} $${STUDY:+--study "$$STUDY"} \
		$${STAGE:+--stage "$$STAGE"} $${TECH:+--tech "$$TECH"} $${CLOCK:+--clock "$$CLOCK"} \
		$${SWEEP:+--sweep "$$SWEEP"} \
		$${SEEDS:+--seeds "$$SEEDS"} $$([ "$$GLITCH" != 0 ] || echo --no-glitch) \
		$${JOBS:+--jobs "$$JOBS"} $${OUT:+--out "$$OUT"}

verify: $(READY)
	@$(AEBENCH) verify "$$DESIGN" $${OUT:+--out "$$OUT"}

# A design that fails still leaves a record, which the comparison then names.
nightly: $(READY)
	@$(AEBENCH) bench --study "$$STUDY" --tech sky130hd $${JOBS:+--jobs "$$JOBS"} \
		--out "$$OUT" || [ $$? = 1 ]
	@$(AEBENCH) compare results "$$OUT" --only "$$STUDY"

publish: $(BIN)/.installed
	@$(BIN)/python scripts/publish.py "$$OUT"
	@$(MAKE) --no-print-directory report

report: $(BIN)/.installed
	@$(BIN)/python -m scripts.report_results
	@$(BIN)/python -m scripts.fill_docs

site: $(BIN)/.installed
	@$(BIN)/aebench report results --out "$${OUT:-runs/site}"

perf: $(BIN)/.installed
	@$(BIN)/python -m perf $$ROWS

setup: $(BIN)/.installed
	@$(BIN)/aebench setup

test: $(BIN)/.installed-dev
	@$(BIN)/aebench setup --tools-only
	$(BIN)/pytest -n 2 --dist worksteal

lint: $(BIN)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(DENO) lint && $(DENO) fmt --check && $(DENO) check --quiet analysis
	$(BIN)/python scripts/lint_sources.py

$(BIN)/.installed: pyproject.toml configs/python-pins.txt
	@echo "Setting up .venv"
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "aebench needs Python 3.11 or later; name one with PYTHON=..." >&2; exit 2; }
	@$(PYTHON) -m venv .venv || \
		{ echo "On Debian and Ubuntu, install the package python3-venv." >&2; exit 2; }
	@$(BIN)/python -m pip install --quiet --no-deps --require-hashes -r configs/python-pins.txt
	@$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(BIN)/.installed-dev: $(BIN)/.installed
	@$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@
