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

# At this size xray watches every group, and the last group has spare work-items: 1009 is a prime.
check: program
	@xray=$${XRAY:-$$(command -v xray || printf %s "$$COURSE/xray")}; \
	command -v "$$xray" >/dev/null || { echo "Nothing was checked: there is no $$xray." \
	    "Run 'make xray' in the course, or say where it is: make check XRAY=PATH" >&2; exit 1; }; \
	"$$xray" -- ./program $(or $(N),1009)

clean:
	rm -f program program.exe

# Where `make check` looks for xray if it is not on the PATH. Nothing else needs the course.
