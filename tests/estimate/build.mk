# The programs that time the estimate's kernels on a device, and that estimate them.
ESTIMATE_TESTS = $(BUILD)/tests/estimate
$(ESTIMATE_TESTS)/measure: $(ESTIMATE_TESTS)/measure.o $(ESTIMATE_TESTS)/cases.o $(COMMON)
	$(LINK)
$(ESTIMATE_TESTS)/estimate.o: OWN_CFLAGS = $(REPORT_CFLAGS)
$(ESTIMATE_TESTS)/estimate: $(ESTIMATE_TESTS)/estimate.o $(ESTIMATE_TESTS)/cases.o $(COMMON) $(REPORT)
	$(LINK)

.PHONY: estimates
estimates: $(ESTIMATE_TESTS)/estimate $(BUILD)/tests/sim/flags
	LC_ALL=C tests/estimate/run >$(BUILD)/estimates.csv
	mv $(BUILD)/estimates.csv docs/measured/
