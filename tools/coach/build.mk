PROGRAMS += coach
OPTIONAL_PROGRAMS += coach

$(BIN)/coach: OWN_LIBS = $(JUDGE_LIBS)
$(BIN)/coach: $(call objects,tools/coach) $$(JUDGE)
	$(LINK)
$(BUILD)/tools/coach/%.o: OWN_CFLAGS = $(JUDGE_CFLAGS)
