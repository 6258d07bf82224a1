include tools/inspect/oclgrind.mk tools/inspect/plugin/build.mk tools/inspect/layer/build.mk

INSPECT = $(call objects,tools/inspect) $(REPORT) $(BASE)
INSPECT_CFLAGS = $(BASE_CFLAGS) $(REPORT_CFLAGS) -Itools/inspect
$(BUILD)/tools/inspect/%.o: OWN_CFLAGS = $(INSPECT_CFLAGS)
