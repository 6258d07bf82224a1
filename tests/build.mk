# Tests are found by name: tests/NAME.bats and tests/test_NAME.c.
#     make test                          all of them, JOBS files at a time
#     make test TESTS="options day03*"   those with these NAMEs; * stands for any ending

JOBS ?= 2
TESTS ?= *
test_files = $(wildcard tests/$(1).bats tests/test_$(1).c)
CHOSEN_TESTS = $(sort $(foreach name,$(TESTS),$(or $(call test_files,$(name)),\
	$(error there is no tests/$(name).bats or tests/test_$(name).c))))
CHOSEN_BATS = $(filter %.bats,$(CHOSEN_TESTS))
CHOSEN_UNITS = $(patsubst %.c,$(BUILD)/%,$(filter %.c,$(CHOSEN_TESTS)))

UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))
units_of = $(filter $(BUILD)/tests/test_$(1)%,$(UNIT_TESTS))
all_but_main = $(filter-out %/main.o,$(call objects,$(1)))

$(foreach name,day matmul check_product,$(addsuffix .o,$(call units_of,$(name)))): OWN_CFLAGS = -iquote .
$(UNIT_TESTS:=.o) $(call objects,tests/support): ALL_CFLAGS += $(call cflags_of,cmocka)
$(UNIT_TESTS): %: %.o $(call objects,tests/support) $(COMMON)
	$(LINK) $(call libs_of,cmocka)
$(foreach name,day02 day04 matmul,$(call units_of,$(name))): $(LADDERS)
$(call units_of,matmul) $(call units_of,check_product): $(BUILD)/tools/bench/check_product.o
$(call units_of,matmul_model): $(BUILD)/tools/bench/fit.o
$(call units_of,judge) $(call units_of,base): $(JUDGE)
$(call units_of,text_file): $(BASE)
$(addsuffix .o,$(call units_of,text_file)): OWN_CFLAGS = $(BASE_CFLAGS)
$(call units_of,classroom): $(call all_but_main,tools/classroom) $(JUDGE)
$(call units_of,judge) $(call units_of,base): OWN_LIBS = $(JUDGE_LIBS)
$(call units_of,classroom): OWN_LIBS = $(CLASSROOM_LIBS)
$(addsuffix .o,$(call units_of,judge) $(call units_of,base)): OWN_CFLAGS = $(JUDGE_OWN_CFLAGS)
$(addsuffix .o,$(call units_of,classroom)): OWN_CFLAGS = $(CLASSROOM_CFLAGS) -Itools/classroom

# Builds JOBS files at a time, unless make was given a -j of its own.
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# These start first, so that no core is idle at the end.
LONGEST = site_judge site coach_verify coach_layout test_matmul_rungs coach_host coach_verdicts \
	coach_judge site_editors tools_sanitizers classroom_sandbox classroom_packages bench lessons_own day03
CHOSEN = $(CHOSEN_BATS) $(CHOSEN_UNITS)
STARTED_FIRST = $(foreach name,$(LONGEST),$(filter %/$(name) %/$(name).bats,$(CHOSEN)))

.PHONY: test
test: ## run the test suite (after ./setup.sh --dev); TESTS="NAME ..." runs a few
	@$(MAKE) -s $(PARALLEL) $(CHOSEN_UNITS) $(if $(CHOSEN_BATS),$(addprefix $(BIN)/,$(PROGRAMS))) \
		$(if $(filter tests/site% tests/slides%,$(CHOSEN_BATS)),site)
	@JOBS=$(JOBS) tests/run $(STARTED_FIRST) $(filter-out $(STARTED_FIRST),$(CHOSEN))

include tests/conformance/build.mk tests/estimate/build.mk
include tests/counts/build.mk tests/sim/build.mk tests/mutants/build.mk tests/lint.mk
