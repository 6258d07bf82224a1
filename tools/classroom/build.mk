# Its sandbox is made of Linux's system calls. Plain `make` leaves it out, and so its libraries.
ifneq ($(findstring linux,$(TARGET)),)
PROGRAMS += classroom
endif

# libcsv has no file for pkg-config.
CLASSROOM_PACKAGES = libarchive jansson libseccomp
CLASSROOM_CFLAGS = $(JUDGE_CFLAGS) $(call cflags_of,$(CLASSROOM_PACKAGES))
CLASSROOM_LIBS = $(call libs_of,$(CLASSROOM_PACKAGES)) -lcsv $(JUDGE_LIBS)
$(BIN)/classroom: OWN_LIBS = $(CLASSROOM_LIBS)
$(BIN)/classroom: $(call objects,tools/classroom) $$(JUDGE)
	$(LINK)

$(BUILD)/tools/classroom/%.o: OWN_CFLAGS = $(CLASSROOM_CFLAGS)
$(call objects,tools/classroom): | have-classroom-libraries

# classroom asks these two what to copy from the course, beside the assignment's exercises.
PARCEL_PARTS = LICENSE Makefile setup.sh common exercises/kit
LEARNER_TOOLS = $(filter-out %/classroom,$(patsubst %/,%,$(dir $(wildcard tools/*/build.mk))))
handout-parts:
	@echo parts: $(PARCEL_PARTS) .gitattributes $(DAY_FOLDERS) $(LEARNER_TOOLS) \
	    $(wildcard docs projects template)
autograder-parts:
	@echo parts: $(PARCEL_PARTS) tools/base tools/inspect tools/judge tools/classroom

.PHONY: handout-parts autograder-parts have-classroom-libraries
have-classroom-libraries:
	@$(PKG_CONFIG) --exists $(CLASSROOM_PACKAGES) && \
	$(CC) $(CPPFLAGS) $(CFLAGS) -E -include csv.h -x c /dev/null >/dev/null || { echo \
	"classroom needs libarchive, libcsv, jansson and libseccomp. Run ./setup.sh --classroom." >&2; exit 1; }
