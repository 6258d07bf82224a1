PROGRAMS += doctor
REQUIRED_PROGRAMS += doctor

# On Windows, windows.c stands in for all that needs POSIX, tools/base/ included.
DOCTOR_POSIX = $(addprefix $(BUILD)/tools/doctor/,posix.o drivers.o)
ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
$(BIN)/doctor: $(filter-out $(DOCTOR_POSIX),$(call objects,tools/doctor)) $(COMMON)
else
$(BIN)/doctor: $(call objects,tools/doctor) $(BASE)
$(BIN)/doctor: OWN_LIBS = $(if $(findstring linux,$(TARGET)),-ldl)
endif
$(BIN)/doctor:
	$(LINK)
$(DOCTOR_POSIX): OWN_CFLAGS = $(BASE_CFLAGS)

.PHONY: errors-page
errors-page: $(BIN)/doctor ## write docs/errors.md from common/error_table.c
	$(BIN)/doctor --errors >$(BUILD)/errors.md
	cp $(BUILD)/errors.md docs/errors.md
