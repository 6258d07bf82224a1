# The programs that the tests of the counts run under xray.
$(BUILD)/tests/counts/launch: $(BUILD)/tests/counts/launch.o $(COMMON)
	$(LINK)

$(BUILD)/tests/hardware/%.o: OWN_CFLAGS = -iquote .
$(BUILD)/tests/hardware/cases: OWN_LIBS = -Wl,--wrap=clSetKernelArg,--wrap=clEnqueueNDRangeKernel
$(BUILD)/tests/hardware/cases: $(call objects,tests/hardware) $(COMMON) \
	$(addprefix $(BUILD)/tools/bench/,rungs.o problem.o) $(LADDERS)
	$(LINK)
