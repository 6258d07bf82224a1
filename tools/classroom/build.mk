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

# classroom has these two copy the course into the folder $COPY. Leftovers and assignments stay behind.
PACKAGE_PARTS = LICENSE Makefile setup.sh common exercises/kit
LEARNER_TOOLS = $(filter-out %/classroom %/web,$(patsubst %/,%,$(dir $(wildcard tools/*/build.mk))))
LEARNER_DOCS = $(filter-out $(addprefix docs/,teaching.md grading.md writing-exercises.md), \
	$(wildcard $(addprefix docs/,*.md figures measured beyond)))
copy_parts = cp -RL --parents $(PACKAGE_PARTS) $(1) "$$COPY" && cd "$$COPY" && find */ -depth \
	-regextype egrep -iregex '.*(/\..*|~|\.(bak|orig|o|ini))' -delete
handout-parts:
	@$(call copy_parts,.gitattributes $(DAY_FOLDERS) $(LEARNER_TOOLS) $(LEARNER_DOCS) $(wildcard projects template))
autograder-parts:
	@$(call copy_parts,tools/base tools/sim tools/report tools/device tools/judge tools/classroom)

.PHONY: handout-parts autograder-parts have-classroom-libraries
have-classroom-libraries:
	@$(PKG_CONFIG) --exists $(CLASSROOM_PACKAGES) && \
	$(CC) $(CPPFLAGS) $(CFLAGS) -E -include csv.h -x c /dev/null >/dev/null || { echo \
	"classroom needs libarchive, libcsv, jansson and libseccomp. Run ./setup.sh --classroom." >&2; exit 1; }
