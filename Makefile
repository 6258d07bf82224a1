# `make help` lists the targets. A lesson needs only this file, common/ and its own folder.

CFLAGS ?= -O2 -g
BUILD ?= build
BIN ?= .
PKG_CONFIG ?= pkg-config

WARNINGS = -Wall -Wextra
ALL_CFLAGS = -std=c11 $(WARNINGS) -Icommon $(CPPFLAGS) $(CFLAGS) $(OWN_CFLAGS)
COMPILE = $(CC) $(ALL_CFLAGS)
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
ifneq ($(findstring apple,$(TARGET)),)
# Apple's framework cannot load xray's driver, so Homebrew's loader is taken where it is installed.
BREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(wildcard $(BREW)/opt/opencl-icd-loader),)
override CPPFLAGS += -I$(BREW)/opt/opencl-headers/include
OPENCL_LIBS ?= -L$(BREW)/opt/opencl-icd-loader/lib -lOpenCL
endif
OPENCL_LIBS ?= -framework OpenCL
LDLIBS += -liconv
else
OPENCL_LIBS ?= -lOpenCL
endif

# $(call brief,TEXT) before a command shows that text in its place, but not with V=1 or make -s.
SILENT = $(findstring s,$(firstword -$(MAKEFLAGS)))$(filter -s,$(MAKEFLAGS))
brief = $(if $(filter 1,$(V))$(SILENT),,@echo '  $(1)';)
LINK = $(call brief,link $@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(OWN_LIBS) \
	$(OPENCL_LIBS) -lm $(LDLIBS)

# $(call objects,FOLDER): one object for each C file of that folder.
objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)/*.c))
COMMON = $(call objects,common)

# Tools and projects ask pkg-config for their libraries, as in $(call libs_of,libpng). Their objects
# wait for a target such as have-libpng, which names the cure if that library is missing.
cflags_of = $(shell $(PKG_CONFIG) --cflags $(1))
libs_of = $(shell $(PKG_CONFIG) --libs $(1))

# Any folder dayNN_NAME with a main.c is a lesson, and becomes the program dayNN. Where several have
# one number, the original keeps it, and `make day01_mine` builds the copy as day01-mine.
ORIGINALS = day01_hello day02_matvec day03_matmul day04_reduction day05_profiling
FOUND := $(sort $(patsubst %/main.c,%,$(filter day%/main.c,$(wildcard day[0-9][0-9]_*/main.c))))
day_of = $(firstword $(subst _, ,$(1)))
folder_of = $(firstword $(filter $(1)_%,$(filter $(ORIGINALS),$(FOUND)) $(FOUND)))
DAYS := $(sort $(foreach folder,$(FOUND),$(call day_of,$(folder))))
DAY_FOLDERS := $(foreach day,$(DAYS),$(call folder_of,$(day)))
COPIES := $(filter-out $(DAY_FOLDERS),$(FOUND))

# A tool's build.mk adds itself to PROGRAMS. Plain `make` must build the REQUIRED_PROGRAMS, and
# then tries the OPTIONAL_PROGRAMS.
PROGRAMS = $(DAYS)
REQUIRED_PROGRAMS = $(DAYS)
OPTIONAL_PROGRAMS =

.DEFAULT_GOAL = all
.PHONY: all run clean help have-opencl $(FOUND)
.DELETE_ON_ERROR:
.SECONDEXPANSION:

-include $(wildcard tools/*/build.mk projects/*/build.mk tools/package.mk template/build.mk \
	tests/build.mk docs/build.mk docs/*/build.mk)

# On Windows the coach, which needs POSIX, is for WSL.
ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
OPTIONAL_PROGRAMS := $(filter-out coach,$(OPTIONAL_PROGRAMS))
endif

all: $(addprefix $(BIN)/,$(REQUIRED_PROGRAMS)) ## build what a learner needs
	@for name in $(OPTIONAL_PROGRAMS); do $(MAKE) --no-print-directory $(BIN)/$$name || echo \
	"$$name was not built, but the lessons work without it. ./setup.sh installs what it needs." >&2; \
	done
# In `make -j all coach`, two makes must not build the same files at once.
all: $(filter $(PROGRAMS),$(MAKECMDGOALS))

program_of = $(if $(filter $(1),$(COPIES)),$(subst _,-,$(1)),$(call day_of,$(1)))
LESSON_PROGRAMS = $(foreach folder,$(FOUND),$(call program_of,$(folder)))
$(FOUND): $(BIN)/$$(call program_of,$$@)
$(foreach folder,$(FOUND),$(eval $(BIN)/$(call program_of,$(folder)): $(call objects,$(folder)) \
	$(call objects,$(folder)/experiments)))
$(foreach folder,$(FOUND),$(eval $(BUILD)/$(folder)/experiments/%.o: OWN_CFLAGS = -I$(folder)))
$(addprefix $(BIN)/,$(LESSON_PROGRAMS)): $(COMMON)
	$(LINK)

$(BUILD)/%.o: %.c | have-opencl
	@mkdir -p $(@D)
	$(call brief,compile $<) $(COMPILE) -MMD -MP -c $< -o $@

# Day 3 times its kernels against a loop in C. That is fair only if the loop is optimised.
$(BUILD)/day03_%/main.o: OWN_CFLAGS = -O3

have-opencl:
	@mkdir -p $(BUILD) && echo 'int main(void) { return 0; }' | $(CC) $(CPPFLAGS) $(CFLAGS) \
	$(LDFLAGS) -include common/opencl.h $(OPENCL_LIBS) -x c - -o $(BUILD)/$@ || { echo \
	"The C compiler, the OpenCL headers or the loader is missing. Run ./setup.sh." >&2; exit 1; }

have-%:
	@$(PKG_CONFIG) --exists $* || { echo "pkg-config cannot find $*. Run ./setup.sh." >&2; exit 1; }

run: $(addprefix $(BIN)/,$(DAYS)) ## build and run the lessons
	@for day in $(DAYS); do echo; echo "==== $$day ===="; $(BIN)/$$day || exit; done

clean: ## remove what make built; answers/ stays
	$(call brief,remove $(BUILD)/ and the programs) rm -rf $(BUILD) \
	$(foreach name,$(sort $(PROGRAMS) $(LESSON_PROGRAMS)),$(BIN)/$(name) $(BIN)/$(name).exe)

help: ## show this list
	@echo "make PROGRAM     build one of: $(PROGRAMS)"
	@echo "make FOLDER      build your copy of a lesson, such as day01_mine"
	@echo "make V=1 ...     show the commands in full"
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	awk -F'|' '{ printf "make %-11s %s\n", $$1, $$2 }'

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
