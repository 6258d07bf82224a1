ifeq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
PROGRAMS += xray
OPTIONAL_PROGRAMS += xray
endif

XRAY_CFLAGS = $(DEVICE_INCLUDES) $(LANES_CFLAGS) -Itools/xray
$(BIN)/xray: OWN_LIBS = $(call libs_of,jansson) -pthread
$(BIN)/xray: $(call objects,tools/xray) $$(LANES) $$(REPORT) $(BASE) \
	| $(BUILD)/runtime/device.so $(REAL_DRIVER)
	$(LINK)

$(BUILD)/tools/xray/%.o: OWN_CFLAGS = $(XRAY_CFLAGS) $(call cflags_of,jansson)
$(call objects,tools/xray): | have-jansson

# The driver that a program gets: the device with xray's monitor. Its calls to OpenCL's functions
# must reach its own, and it must stay loaded for its threads and its signal handler.
SHARED_LDFLAGS = $(if $(findstring apple,$(TARGET)),-dynamiclib,-shared -ldl -Xlinker -Bsymbolic -z nodelete)
$(LOADED)/tools/xray/%.o: OWN_CFLAGS = -Itools/xray
$(BUILD)/runtime/device.so: $$(DEVICE) \
	$(call loaded,$(BUILD)/tools/device/icd.o $(call objects,tools/xray/monitor))
	@mkdir -p $(@D)
	$(call brief,link $@) $(CC) $(DEVICE_CFLAGS) -o $@ $^ $(SHARED_LDFLAGS) -pthread -lm $(LDLIBS)
