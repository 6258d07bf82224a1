# The peers are loaded at run time, so bench builds without any of them. CUB is all templates and
# needs nvcc: where there are nvcc and an NVIDIA driver, both NVIDIA peers are built as a plug-in.
PROGRAMS += bench
NVCC ?= $(shell command -v nvidia-smi >/dev/null && command -v nvcc)
CUDA_PLUGIN = $(BUILD)/tools/bench/cuda_peers.so
LADDERS = $(patsubst %,$(BUILD)/%/ladder.o,day02_matvec day03_matmul day04_reduction) \
	$(call objects,projects/matmul)

$(BIN)/bench: OWN_LIBS = -pthread -ldl
$(BIN)/bench: $(call objects,tools/bench) $(LADDERS) $(COMMON) \
	$(addprefix $(BUILD)/tools/base/,files.o text.o) | $(if $(NVCC),$(CUDA_PLUGIN))
	$(LINK)

NATIVE = $(shell $(CC) -march=native -E -x c /dev/null >/dev/null 2>&1 && echo -march=native)
$(BUILD)/tools/bench/%.o: ALL_CFLAGS += -iquote . $(BASE_CFLAGS)
$(BUILD)/tools/bench/peer_host.o: OWN_CFLAGS = -O3 $(NATIVE)
$(BUILD)/tools/bench/peer_cuda.o: OWN_CFLAGS = -DCUDA_PLUGIN='"$(CUDA_PLUGIN)"'

$(CUDA_PLUGIN): tools/bench/cuda_peers.cu tools/bench/cuda_peers.h
	@mkdir -p $(@D)
	-"$(NVCC)" -O3 -arch=native -shared -Xcompiler -fPIC,-Wall,-Wextra -o $@ $< -lcublas
