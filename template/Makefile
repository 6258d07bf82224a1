CFLAGS ?= -O2 -g -Wall -Wextra

ifeq ($(shell uname),Darwin)
# Apple's framework cannot load xray's driver, so Homebrew's loader is taken where it is installed.
BREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(wildcard $(BREW)/opt/opencl-icd-loader),)
override CPPFLAGS += -I$(BREW)/opt/opencl-headers/include
OPENCL_LIBS ?= -L$(BREW)/opt/opencl-icd-loader/lib -lOpenCL
endif
OPENCL_LIBS ?= -framework OpenCL
else
OPENCL_LIBS ?= -lOpenCL
endif

program: main.c helpers.c helpers.h error_names.h
	$(CC) -std=c11 $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) $(OPENCL_LIBS) -lm

.PHONY: run check clean
run: program
	./program $(N)

export XRAY ?= $(or $(shell command -v xray 2>/dev/null),$(COURSE)/xray)
# At this size xray watches every group, and the last group has spare work-items: 1009 is a prime.
SMALL_N = 1009
AGAINST = $(if $(wildcard last-check.json),--against last-check.json)

# Looks for faults at the small size, and then estimates the time at the real one. Make stops at a
# line that fails, so only a check that passes replaces the saved report.
check: program
	@command -v "$$XRAY" >/dev/null || { echo "Nothing was checked: there is no $$XRAY." \
	    "Run 'make xray' in the course, or say where it is: make check XRAY=PATH" >&2; exit 1; }
	@echo "Looking for faults at N=$(SMALL_N)."
	@report=$$("$$XRAY" -- ./program --once $(SMALL_N) 2>&1) || { printf '%s\n' "$$report"; exit 1; }
	@echo "None was found. Now at the real size, where the kernel's time is xray's estimate for a GPU."
	@"$$XRAY" $(AGAINST) --json this-check.json -- ./program --once $(N)
	@mv this-check.json last-check.json

clean:
	rm -f program program.exe this-check.json last-check.json

# Where `make check` looks for xray if it is not on the PATH. Nothing else needs the course.
