# It needs an OpenCL loader with layers, and so Linux.
ifneq ($(findstring linux,$(TARGET)),)
PROGRAMS += xray
OPTIONAL_PROGRAMS += xray
endif

$(BIN)/xray: OWN_LIBS = $(call libs_of,jansson)
$(BIN)/xray: $(call objects,tools/xray) $$(INSPECT) $$(LAYER) $$(PLUGIN)
	$(LINK)

$(BUILD)/tools/xray/%.o: OWN_CFLAGS = $(INSPECT_CFLAGS) $(call cflags_of,jansson)
$(call objects,tools/xray): | have-jansson
