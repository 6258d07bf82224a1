# The Oclgrind plugin. PLUGIN is empty without Oclgrind's headers, a C++ compiler or liboclgrind.so,
# and so on macOS.
HAS_CXX := $(shell command -v $(CXX) 2>/dev/null)
PLUGIN := $(if $(and $(OCLGRIND_INCLUDE),$(OCLGRIND_LIB),$(HAS_CXX)),$(BUILD)/runtime/plugin.so)

# It lives in other people's programs, so it takes none of CFLAGS' sanitizers and exports no names.
PLUGIN_FLAGS = -O2 -g -fPIC -fvisibility=hidden -fno-sanitize=all -pthread
PLUGIN_CXXFLAGS = -std=c++17 -fno-rtti $(filter-out %-prototypes,$(WARNINGS)) $(CPPFLAGS) \
	$(PLUGIN_FLAGS) $(addprefix -isystem ,$(filter-out /usr/include,$(OCLGRIND_INCLUDE)))
PLUGIN_BUILD = $(BUILD)/tools/inspect/plugin

$(PLUGIN_BUILD)/%.o: OWN_CFLAGS = $(PLUGIN_FLAGS) -D_XOPEN_SOURCE=700 -Itools/inspect $(SIM_CFLAGS)
SHARED_WITH_SIM = $(PLUGIN_BUILD)/sim_cost.o $(PLUGIN_BUILD)/sim_footprint.o
$(SHARED_WITH_SIM): $(PLUGIN_BUILD)/sim_%.o: tools/sim/%.c
	@mkdir -p $(@D)
	$(call brief,compile $< for the plugin) $(COMPILE) -MMD -MP -c $< -o $@
COMPILE_CXX = $(CXX) $(PLUGIN_CXXFLAGS)
$(PLUGIN_BUILD)/plugin.o: tools/inspect/plugin/plugin.cpp
	@mkdir -p $(@D)
	$(call brief,compile $<) $(COMPILE_CXX) -MMD -MP -c $< -o $@

# Oclgrind's library brings LLVM's. Oclgrind unloads its plugins with each context, and nodelete
# keeps this one and its open file.
$(BUILD)/runtime/plugin.so: $(PLUGIN_BUILD)/plugin.o $(call objects,tools/inspect/plugin) \
	$(SHARED_WITH_SIM) $(OCLGRIND_LIB)/liboclgrind.so
	@mkdir -p $(@D)
	$(call brief,link $@) $(CXX) -shared $(PLUGIN_FLAGS) -z nodelete -o $@ $^
