# The simulator needs only C11 and libm. Its results must not depend on whether the C compiler fuses
# a product with a sum, and its loops over lanes want the compiler's full effort.
SIM = $(foreach folder,sim sim/read sim/lower sim/run,$(call objects,tools/$(folder)))
SIM_CFLAGS = -Itools/sim
$(BUILD)/tools/sim/%.o: ALL_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS) $(SIM_CFLAGS) -ffp-contract=off
