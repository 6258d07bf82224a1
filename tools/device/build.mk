# The device is linked into xray's device.so, and into every host answer. Those end up in programs
# that a plain cc has built, so it cannot take this build's CFLAGS, such as a sanitizer.
DEVICE_CFLAGS ?= -O2
DEVICE_INCLUDES = $(BASE_CFLAGS) $(SIM_CFLAGS) -Itools/device
LOADED = $(BUILD)/loaded
loaded = $(patsubst $(BUILD)/%,$(LOADED)/%,$(1))
DEVICE = $(call loaded,$(filter-out %/icd.o,$(call objects,tools/device)) $(SIM) $(COMMON) \
	$(addprefix $(BUILD)/tools/base/,files.o scan.o text.o))
REAL_DRIVER = $(BUILD)/runtime/real_driver

$(BUILD)/tools/device/%.o: OWN_CFLAGS = $(DEVICE_INCLUDES)
$(LOADED)/%.o: %.c | have-opencl
	@mkdir -p $(@D)
	$(call brief,compile $< for the device) $(CC) -std=c11 $(WARNINGS) $(DEVICE_CFLAGS) -fPIC \
	-fvisibility=hidden -ffp-contract=off -Icommon $(CPPFLAGS) $(KIT_HEADERS) $(DEVICE_INCLUDES) \
	$(OWN_CFLAGS) -MMD -MP -c $< -o $@
-include $(wildcard $(LOADED)/*/*/*/*.d)

$(REAL_DRIVER): $(call loaded,$(call objects,tools/device/real_driver) $(COMMON) \
	$(addprefix $(BUILD)/tools/base/,files.o scan.o text.o))
	@mkdir -p $(@D)
	$(call brief,link $@) $(CC) $(DEVICE_CFLAGS) -o $@ $^ -pthread $(KIT_LIBS) -lm $(LDLIBS)
