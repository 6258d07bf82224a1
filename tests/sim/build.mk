# The programs that test and measure the simulator.
SIM_TESTS = $(BUILD)/tests/sim
SIM_SOURCES = $(SIM:$(BUILD)/%.o=%.c) $(wildcard tools/sim/*.h tools/sim/*.inc tools/sim/*/*.h)
RUN_KERNELS = tests/sim/run_kernels.c tests/sim/conventions.c
$(SIM_TESTS)/%.o: OWN_CFLAGS = $(REPORT_CFLAGS) -D_GNU_SOURCE

$(SIM_TESTS)/run_kernels: $(RUN_KERNELS:%.c=$(BUILD)/%.o) $(SIM)
	$(LINK)
$(SIM_TESTS)/flags: $(SIM_TESTS)/run_kernels
	$< --header >$(@D)/simulator.h && $< --flags >$@

# Each of these needs all of the simulator compiled in its own way. $(1) is the compiler.
build_whole = @mkdir -p $(@D) && $(1) -std=c11 $(SIM_OWN_CFLAGS) -o $@ $(filter %.c,$^) -lm
SANITIZERS = -O1 -g -fsanitize=address,undefined -fno-sanitize=float-divide-by-zero -fno-sanitize-recover=all
$(SIM_TESTS)/twin.so: tests/sim/twin.c $(SIM_SOURCES) $(wildcard common/*.c)
	$(call build_whole,$(CC) $(CFLAGS) -Icommon -D_GNU_SOURCE -shared -fPIC \
	-fno-semantic-interposition -Xlinker -Bsymbolic) $(OPENCL_LIBS) -ldl
$(SIM_TESTS)/sanitized: $(RUN_KERNELS) $(SIM_SOURCES)
	$(call build_whole,clang $(SANITIZERS))
$(SIM_TESTS)/fuzz: tests/sim/fuzz_target.c tests/sim/conventions.c $(SIM_SOURCES)
	$(call build_whole,clang $(SANITIZERS) -fsanitize=fuzzer)

$(SIM_TESTS)/run_kernels.wasm: $(call wasm_objects,$(RUN_KERNELS:%.c=$(BUILD)/%.o) $(SIM))
	$(WASM_LINK)

.PHONY: sim-benchmark sim-random sim-fuzz
TWIN = $(SIM_TESTS)/flags $(SIM_TESTS)/twin.so $(BUILD)/tests/counts/launch
sim-benchmark: $(TWIN) $(addprefix $(BIN)/,day02 day03 day04 cnn) ## time the simulator
	@tests/sim/benchmark
sim-random: $(TWIN) ## compare it with PoCL on random kernels; SEEDS="FIRST LAST"
	@tests/sim/random $(or $(SEEDS),1 1000)
sim-fuzz: $(SIM_TESTS)/flags $(SIM_TESTS)/fuzz ## fuzz it; FUZZ="LIBFUZZER_OPTION ..."
	@tests/sim/fuzz $(or $(FUZZ),-max_total_time=600)
