# Where Oclgrind's files are, for what is built against it. Each is empty if they are absent.
#     OCLGRIND_INCLUDE  holds oclgrind/Plugin.h; give it to -isystem unless it is /usr/include
#     OCLGRIND_LIB      holds the simulator, liboclgrind.so, a link to liboclgrind-21.10.so
#     OCLGRIND_RUNTIME  holds liboclgrind-rt.so and liboclgrind-rt-icd.so
# The command oclgrind sets the library path. A program that loads these files in another way needs
# OCLGRIND_LIB in LD_LIBRARY_PATH.

# The prefix of the command that oclgrind_program() chooses.
OCLGRIND_PREFIX := $(patsubst %/bin/oclgrind,%,$(realpath \
	$(or $(shell command -v oclgrind 2>/dev/null),/usr/local/lib/oclgrind-debian12/bin/oclgrind)))

# $(call oclgrind_folder,FILE,FOLDERS): the first of these folders of the prefix that holds the file.
oclgrind_folder = $(if $(OCLGRIND_PREFIX),$(patsubst %/$(1),%,$(firstword \
	$(wildcard $(foreach folder,$(2),$(OCLGRIND_PREFIX)/$(folder)/$(1))))))

OCLGRIND_INCLUDE := $(call oclgrind_folder,oclgrind/Plugin.h,include)
OCLGRIND_LIB := $(call oclgrind_folder,liboclgrind.so,lib/oclgrind lib/*-linux-* lib64 lib)
OCLGRIND_RUNTIME := $(call oclgrind_folder,liboclgrind-rt.so,lib/oclgrind lib64 lib)
