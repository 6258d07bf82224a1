.PHONY: conformance
conformance: $(BUILD)/runtime/device.so ## run piglit's tests on our driver and PoCL; ONLY=TEXT for a few
	@JOBS=$(JOBS) tests/conformance/run $(BUILD)/conformance $<
