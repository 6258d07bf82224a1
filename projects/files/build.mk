# A project that reads or writes files links $$(FILES_OBJECTS) and $(FILES_LIBS), and compiles with
# $(FILES_CFLAGS).
FILES_OBJECTS = $(call objects,projects/files)
FILES_CFLAGS = -Iprojects/files
FILES_LIBS = $(call libs_of,libpng libjpeg)

$(BUILD)/projects/files/%.o: OWN_CFLAGS = $(call cflags_of,libpng libjpeg)
$(FILES_OBJECTS): | have-libpng have-libjpeg
