# Each target sets up what it needs under $(BUILD). See docs/development.md.
PYTHON ?= python3
BUILD ?= build
VENV := $(abspath $(BUILD))/venv
COMMAND := $(abspath $(BUILD))/bin/freqbound
JOBS ?= $(shell nproc)
CLANG ?= clang++-22
# Clang would take the standard library of the GCC that the system came with.
GCC_LIBRARY = --gcc-install-dir=$(dir $(shell $(CXX) -print-libgcc-file-name))

export PATH := $(VENV)/bin:$(PATH)
export FREQBOUND_COMMAND := $(COMMAND)
export FREQBOUND_BUILD := $(abspath $(BUILD))
export PYTHONPATH := $(abspath $(BUILD))/python
# Without these, ccache passes over every file that uses a precompiled header.
export CCACHE_SLOPPINESS := pch_defines,time_macros

CONFIGURE = $(VENV)/bin/cmake -S . -G Ninja --log-level=WARNING -DPython_EXECUTABLE=$(VENV)/bin/python \
	-DCMAKE_MAKE_PROGRAM=$(VENV)/bin/ninja -DCMAKE_CXX_COMPILER_LAUNCHER=$(shell command -v ccache)
CONFIGURE_SANITIZED = $(CONFIGURE) -DCMAKE_BUILD_TYPE=Sanitize -DFREQBOUND_TESTS=ON \
	-DCMAKE_CXX_COMPILER=$(CLANG) -DCMAKE_CXX_FLAGS=$(GCC_LIBRARY) \
	-DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
	-DFREQBOUND_DEPENDENCY_PREFIX=$(abspath $(BUILD))/deps
CTEST = $(VENV)/bin/ctest -j $(JOBS) --output-on-failure --no-tests=error
CPP_FILES = $(shell find bench examples include python src tests -name '*.cpp' -o -name '*.h')

.PHONY: command all configure demo test sanitized sanitize fuzz races test-wheel lint tidy format bench clean
.NOTPARALLEL:

# One job more than there are cores, so that none idles while the last file is compiled.
command: $(VENV)/build.done
	$(CONFIGURE) -B $(BUILD)
	$(VENV)/bin/cmake --build $(BUILD) -j $$(($(JOBS) + 1)) --target freqbound_command

configure: $(VENV)/build.done $(VENV)/test.done
	$(CONFIGURE) -B $(BUILD) -DFREQBOUND_TESTS=ON -DFREQBOUND_PYTHON=ON

all: configure
	$(VENV)/bin/cmake --build $(BUILD) -j $(JOBS)

demo: command
	$(COMMAND) summarize examples/baskets.csv --min-support 5% -o $(BUILD)/shop.fqb
	$(COMMAND) bound $(BUILD)/shop.fqb --queries examples/asks.txt

test: all
	$(CTEST) --test-dir $(BUILD)
	$(VENV)/bin/pytest

# One build serves both the tests and the fuzzers.
sanitized: $(VENV)/build.done
	$(CONFIGURE_SANITIZED) -B $(BUILD)/sanitize -DFREQBOUND_FUZZ=ON

sanitize: sanitized
	$(VENV)/bin/cmake --build $(BUILD)/sanitize -j $(JOBS) --target tests/cpp/all
	$(CTEST) --test-dir $(BUILD)/sanitize

# make fuzz ARGS='--seconds 600 data release'
fuzz: sanitized
	$(VENV)/bin/cmake --build $(BUILD)/sanitize -j $(JOBS) --target fuzz
	$(VENV)/bin/python tests/fuzz/run.py --build $(BUILD)/sanitize --jobs $(JOBS) $(ARGS)

# The tests that are left out fork, cap the memory or the size of files, take minutes, or need the Python package.
races: export GTEST_FILTER := -*Forked*
races: export TSAN_OPTIONS := halt_on_error=1
races: export FREQBOUND_COMMAND := $(abspath $(BUILD))/races/bin/freqbound
races: $(VENV)/build.done $(VENV)/test.done
	$(CONFIGURE_SANITIZED) -B $(BUILD)/races -DFREQBOUND_SANITIZERS=thread
	$(VENV)/bin/cmake --build $(BUILD)/races -j $(JOBS) --target tests/cpp/all freqbound_command
	$(CTEST) --test-dir $(BUILD)/races
	$(VENV)/bin/pytest tests/command -k 'not test_limits and not test_writing and not test_out_of_memory and not test_other_libraries and not process_may_have and not reference_numbers'

test-wheel: $(VENV)/build.done $(VENV)/test.done
	rm -rf dist
	$(VENV)/bin/python -m pip wheel --no-deps --wheel-dir dist .
	$(VENV)/bin/pytest tests/packaging/wheel_checks.py

lint: $(VENV)/lint.done $(VENV)/test.done
	@$(VENV)/bin/clang-format --dry-run --Werror $(CPP_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/python tools/check_structure.py
	env -u PYTHONPATH $(VENV)/bin/mypy
	$(MAKE) tidy

# make tidy FILES='src/lp src/bound/solve.cpp'
tidy: $(VENV)/lint.done configure
	$(VENV)/bin/python tools/tidy.py --build $(BUILD) --jobs $(JOBS) --flag=$(GCC_LIBRARY) $(FILES)

format: $(VENV)/lint.done
	@$(VENV)/bin/clang-format -i $(CPP_FILES)
	$(VENV)/bin/ruff check --quiet --select I --fix
	$(VENV)/bin/ruff format

# make bench ARGS='--data FOLDER'
bench: all
	$(VENV)/bin/python bench/run.py --freqbound $(COMMAND) $(ARGS)

clean:
	rm -rf $(BUILD) dist

$(VENV)/bin/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.done: requirements/%.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@
