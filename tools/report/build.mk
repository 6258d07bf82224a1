# Like the simulator, the words and the judge's core also build as WebAssembly. Beyond C11 and libm
# they use only iconv and fnmatch, which its C library has too.
CORE = $(call objects,tools/judge/core) $(SIM) $(BUILD)/tools/base/scan.o
CORE_CFLAGS = $(SIM_CFLAGS) -Itools/judge/core -Iexercises/kit -Itools/base
REPORT = $(call objects,tools/report) $(CORE)
REPORT_CFLAGS = $(CORE_CFLAGS) -Itools/report
# Whoever links these also defines the functions of lanes/json.h.
LANES = $(call objects,tools/report/lanes)
LANES_CFLAGS = $(REPORT_CFLAGS) -Itools/report/lanes
$(BUILD)/tools/judge/core/%.o: ALL_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS) $(CORE_CFLAGS)
$(BUILD)/tools/report/%.o: ALL_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS) $(REPORT_CFLAGS)
