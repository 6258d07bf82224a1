# Layout, static analysis and strict warnings. Only what changed since it last passed is analysed.
#     make lint                                    everything, and the docs
#     make lint FILES="common/data.c tools/coach"  these files and folders

FILES ?= setup.sh .ci common $(DAY_FOLDERS) $(wildcard docs exercises projects template tests tools)
STRICT_WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Werror
LINT_BUILD ?= $(BUILD)/lint
# The analyzer follows each function's paths for so many steps. Its own limit, 225000, makes the
# whole lint take four times as long; `make lint ANALYZER_STEPS=225000` uses that.
ANALYZER_STEPS ?= 5000

.PHONY: lint lint-files
lint: ## check layout, warnings and docs (after ./setup.sh --dev); FILES="PATH ..." checks a few
	@$(MAKE) -s -k $(PARALLEL) lint-files LINTING=yes BUILD=$(LINT_BUILD) \
		$(if $(filter file,$(origin FILES)),$(shell grep -so '^lint-docs' docs/build.mk))
	@! grep -rn --exclude-dir=node_modules --include='*.[ch]' --include='*.cpp' --include='*.cu' \
		'^# *include "\.\./' $(FILES) || \
		{ echo "an include must not climb out of its folder: see CONTRIBUTING.md" >&2; exit 1; }
	@echo "lint passed"

ifdef LINTING
# Starters, wrong answers and fixtures are faulty on purpose.
FIND_LINTED = find $(FILES) -name node_modules -prune -o -type f ! -path 'exercises/*/starter*' \
	! -path 'exercises/*/wrong*' ! -path 'tests/fixtures/*'
LINTED := $(shell $(FIND_LINTED) -print)
ifeq ($(LINTED),)
$(error nothing to lint in: $(FILES))
endif
SCRIPTS := $(sort $(filter %.sh %.bash %.bats,$(LINTED)) \
	$(shell $(FIND_LINTED) -exec awk 'FNR == 1 && /^.!.*(sh|bats)$$/ { print FILENAME }' {} +))

# Going through the usual rule for objects gives each file the flags that it is really built with.
WARNINGS = $(STRICT_WARNINGS)
# clang-tidy gives clang's warnings too. Without the -U, OpenCL's headers bring in the SSE intrinsics,
# and it spends longer on those than on most of our files.
TIDY_FLAGS = -fno-caret-diagnostics -U__MMX__ -U__SSE__ -U__SSE2__ \
	-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS)
COMPILE = clang-tidy --quiet $< -- $(ALL_CFLAGS) $(TIDY_FLAGS) && gcc $(ALL_CFLAGS)
compile_cxx = clang-tidy --quiet $< -- $(1) $(TIDY_FLAGS) && g++ $(1)
LINTED_OBJECTS = $(patsubst %,$(BUILD)/%.o,$(basename $(filter %.c %.cpp,$(LINTED))))
$(LINTED_OBJECTS): .clang-tidy tests/lint.mk

# In one call, since it takes longer to start than to check a file.
.PHONY: lint-layout
lint-layout:
	clang-format --dry-run --Werror $(FORMATTED)

# SC2030 and SC2031 warn that a variable set in one test is lost to the next, which is the point.
$(BUILD)/%.shellchecked: % tests/helpers.bash
	shellcheck --external-sources --source-path=SCRIPTDIR \
		$(if $(filter %.bats,$<),-e SC2030 -e SC2031) $<
	mkdir -p $(@D) && touch $@

# The web pages' scripts import each other, so their types are checked together.
# `make lint BIOME_FLAGS=--write` also mends their layout.
WEB_FILES = $(filter %.ts %.js %.cjs %.mjs %.css,$(LINTED))
BIOME_LAYOUT = --indent-style=space --indent-width=4 --line-width=100 \
	--javascript-formatter-quote-style=single
.PHONY: lint-web
lint-web: have-npm-packages
	$(NPM_BIN)/biome check --error-on-warnings $(BIOME_LAYOUT) $(BIOME_FLAGS) $(WEB_FILES)
	$(NPM_BIN)/tsc --project tools/web

# Likewise, the Python modules import each other.
PYTHON_FILES = $(filter %.py,$(LINTED))
$(BUILD)/python.typed: $(PYTHON_FILES) $(wildcard docs/*/*.py tests/*.py)
	$(PYTHON) -m flake8 --max-line-length 100 $(sort $^)
	$(PYTHON) -m mypy --strict --allow-untyped-calls --cache-dir $(BUILD)/mypy $(sort $^)
	mkdir -p $(@D) && touch $@

FORMATTED = $(filter %.c %.h %.cl %.cpp %.cu %.cuh,$(LINTED))
lint-files: $(if $(FORMATTED),lint-layout) $(if $(WEB_FILES),lint-web) \
	$(if $(PYTHON_FILES),$(BUILD)/python.typed) \
	$(patsubst %,$(BUILD)/%.shellchecked,$(SCRIPTS)) $(LINTED_OBJECTS)
endif
