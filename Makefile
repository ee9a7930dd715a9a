# `make help` lists the targets. CONTRIBUTING.md explains them.

QUICK_SCENARIOS ?= default cpu
ALL_SCENARIOS = $(filter-out machine real_extensions,$(patsubst molecule/%/molecule.yml,%,$(wildcard molecule/*/molecule.yml)))
SCENARIO ?= $(QUICK_SCENARIOS)
BENCH ?= $(basename $(notdir $(wildcard tests/bench/*.py)))
TORCH ?= source
BACKEND ?= cpu
# Most of a test is one process at a time, so several run side by side.
JOBS ?= 2
SIDE_BY_SIDE = $(MAKE) --no-print-directory --jobs=$(JOBS) --output-sync=target

# test-newest sets these four.
VENV = .venv
OLDEST_PYTHON = 3.11
COLLECTIONS = .tools/collections
COLLECTIONS_PACKAGE = ansible==12.3.0

VERSION := $(shell sed -n 's/^version: //p' galaxy.yml)
TARBALL = dist/torchyard-gpu-$(VERSION).tar.gz
PYTHON = $(VENV)/bin/python
IN_LAB = settings=$$($(PYTHON) -m lab env) && eval "$$settings" &&

export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
export PYTHONPATH := $(CURDIR)/tests
export ANSIBLE_COLLECTIONS_PATH := $(CURDIR)/collections:$(CURDIR)/$(COLLECTIONS)
export MOLECULE_GLOB := molecule/*/molecule.yml

.PHONY: help setup demo demo-clean test test-all test-newest lint sanity unit molecule machine real-extensions real-torch real-export real-conda real-image real-tools packaging bench docs dist lock
.PHONY: run-tools dev-tools lab-collections lab test-notice

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-16s %s\n", $$1, $$2}' Makefile

setup: run-tools ## Install ansible-core into .venv, without root
	@$(VENV)/bin/ansible --version < /dev/null | sed -n 1p
	@echo "Ready. In each new shell, first run:  . $(VENV)/bin/activate"

demo: run-tools lab-collections ## Build the real PyTorch on two containers; also with TORCH=installed, or BACKEND=rocm
	$(PYTHON) -m lab.demo run --torch $(TORCH) --backend $(BACKEND)

demo-clean: run-tools ## Remove what the demo made
	$(PYTHON) -m lab.demo clean

# With the lab up, the longest jobs start first, and none is left to run alone at the end.
test: test-notice lab ## Run lint, sanity, the unit tests and the quick scenarios
	$(SIDE_BY_SIDE) --assume-old=lab $(addprefix scenario-,$(QUICK_SCENARIOS)) unit lint sanity

test-all: test-notice dev-tools lab-collections ## Run every test but those of `make machine` and `make real-extensions`
	$(SIDE_BY_SIDE) lint $(addprefix scenario-,$(ALL_SCENARIOS)) unit sanity real-torch real-export real-conda real-image real-tools packaging
	$(MAKE) test-newest

test-newest: ## Run the unit tests and the default scenario on the newest ansible-core
	for lock in run dev; do scripts/venv.sh .tools/newest 3.13 requirements/$$lock.txt || exit; done
	.tools/newest/bin/python -m pip install --quiet --disable-pip-version-check --upgrade ansible-core
	.tools/newest/bin/ansible --version | sed -n 1p | tee .tools/newest/version
	$(SIDE_BY_SIDE) unit scenario-default VENV=.tools/newest OLDEST_PYTHON=3.13 \
		COLLECTIONS=.tools/newest/collections COLLECTIONS_PACKAGE=ansible
	@# A lock must not have put the older one back in between.
	.tools/newest/bin/ansible --version | sed -n 1p | diff .tools/newest/version -

lint: dev-tools lab-collections ## Run ruff, mypy and ansible-lint
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	for files in $(sort $(dir $(wildcard roles/*/files/*.py))); do MYPYPATH=$$files $(VENV)/bin/mypy $$files || exit; done
	$(VENV)/bin/antsibull-changelog lint
	$(VENV)/bin/ansible-lint

sanity: dev-tools dist ## Run ansible-test sanity on the tarball
	scripts/sanity.sh $(TARBALL)

unit: dev-tools ## Run the unit tests
	$(PYTHON) -m pytest tests/unit

molecule: $(addprefix scenario-,$(SCENARIO)) ## Run the quick scenarios, or SCENARIO="name ..."

scenario-%: lab
	$(IN_LAB) $(VENV)/bin/molecule test --scenario-name $*

machine: scenario-machine ## Test DKMS, reboots, logouts and NFS on an emulated virtual machine; slow

real-extensions: scenario-real_extensions ## Compile the real torchaudio and torch-scatter; slow

real-torch: lab ## Run the verification on real torches, whole and sabotaged
	$(IN_LAB) $(PYTHON) -m pytest tests/real_torch

real-export: lab ## Compile the real torchvision, export it, and install it with pip and uv on another host
	$(IN_LAB) $(PYTHON) -m pytest tests/real_export

real-conda: lab ## Configure the real torch with CUDA from conda-forge, without root, and compile 20 CUDA objects
	$(IN_LAB) $(PYTHON) -m pytest tests/real_conda

real-image: lab ## Bake PyTorch's real wheels into an image and an Apptainer file, and compute with both
	$(IN_LAB) $(PYTHON) -m pytest tests/real_image

packaging: lab dist ## Test the tarball, an install from git, the execution environment and the workflow
	@scripts/venv.sh .tools/packaging $(OLDEST_PYTHON) requirements/packaging.txt
	$(IN_LAB) $(PYTHON) -m pytest tests/packaging

real-tools: dev-tools ## Test against the real ccache and clang, from the conda-forge channel
	$(PYTHON) -m pytest tests/real_tools

bench: lab ## Run the benchmarks in tests/bench, or BENCH="name ..."; some need `make demo` first
	$(IN_LAB) for name in $(BENCH); do \
		PYTHONPATH=collections:tests $(PYTHON) tests/bench/$$name.py || failed=1; \
	done; exit $$failed

docs: dev-tools ## Rewrite the manual's generated tables
	PYTHONPATH=collections:tests $(PYTHON) -m manual.tables

dist: run-tools ## Build the collection's tarball in dist/
	$(VENV)/bin/ansible-galaxy collection build --force --output-path dist

lock: dev-tools ## Recompile the locks in requirements/; UPGRADE=1 moves to the newest versions
	for name in run dev packaging; do \
		$(VENV)/bin/uv pip compile --quiet --universal --python-version $(OLDEST_PYTHON) --no-header --no-annotate \
			$(if $(UPGRADE),--upgrade) requirements/$$name.in --output-file requirements/$$name.txt || exit; \
	done

run-tools:
	@scripts/venv.sh $(VENV) $(OLDEST_PYTHON) requirements/run.txt

dev-tools: run-tools
	@scripts/venv.sh $(VENV) $(OLDEST_PYTHON) requirements/dev.txt

lab-collections: run-tools
	@$(PYTHON) scripts/fetch_collections.py '$(COLLECTIONS_PACKAGE)' $(COLLECTIONS)

lab: dev-tools lab-collections
	$(PYTHON) -m lab up

test-notice:
	@echo "make test installs whatever is missing of:"
	@echo "  in this clone     requirements/dev.txt, ansible-test's tools, two collections, a Python if there is no 3.11+"
	@echo "  on this machine   Docker, mmdebstrap and tools that build packages (with sudo), and the lab's images"
	@for tool in git c++ ssh-keygen; do \
		command -v $$tool > /dev/null || { echo "Error: the tests need $$tool. Install git, g++ and OpenSSH's client." >&2; exit 1; }; \
	done
