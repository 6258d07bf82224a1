# The programs that the tests of the counts run under Oclgrind.
$(BUILD)/tests/counts/launch: $(BUILD)/tests/counts/launch.o $(COMMON)
	$(LINK)

$(BUILD)/tests/hardware/%.o: OWN_CFLAGS = -iquote .
$(BUILD)/tests/hardware/cases: OWN_LIBS = -Wl,--wrap=clSetKernelArg,--wrap=clEnqueueNDRangeKernel
$(BUILD)/tests/hardware/cases: $(call objects,tests/hardware) $(COMMON) \
	$(addprefix $(BUILD)/tools/bench/,rungs.o problem.o) $(LADDERS)
	$(LINK)

$(call units_of,counts): $(INSPECT) $(PLUGIN) $(BUILD)/tests/counts/launch
$(addsuffix .o,$(call units_of,counts)): OWN_CFLAGS = $(INSPECT_CFLAGS) '-DBUILD="$(BUILD)"'
