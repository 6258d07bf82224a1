PROGRAMS += cnn

$(BIN)/cnn: OWN_LIBS = $(FILES_LIBS) $(call libs_of,jansson zlib)
$(BIN)/cnn: $(call objects,projects/cnn) $$(FILES_OBJECTS) $(COMMON)
	$(LINK)

$(BUILD)/projects/cnn/%.o: OWN_CFLAGS = $(FILES_CFLAGS) $(call cflags_of,jansson zlib)
$(call objects,projects/cnn): | have-jansson have-zlib
