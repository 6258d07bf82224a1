PROGRAMS += filter

$(BIN)/filter: OWN_LIBS = $(FILES_LIBS)
$(BIN)/filter: $(call objects,projects/filters) $$(FILES_OBJECTS) $(COMMON)
	$(LINK)

$(BUILD)/projects/filters/%.o: OWN_CFLAGS = $(FILES_CFLAGS)

FILTER_TESTS = $(BUILD)/tests/test_filter $(BUILD)/tests/test_filter_files
$(FILTER_TESTS:=.o): OWN_CFLAGS = $(FILES_CFLAGS) -Iprojects/filters $(call cflags_of,libpng libjpeg)
$(FILTER_TESTS): OWN_LIBS = $(FILES_LIBS)
$(FILTER_TESTS): $$(FILES_OBJECTS)
$(BUILD)/tests/test_filter: $$(call all_but_main,projects/filters)
