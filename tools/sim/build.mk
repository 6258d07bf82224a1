# The simulator needs only C11 and libm.
SIM = $(foreach folder,sim sim/read sim/lower sim/run,$(call objects,tools/$(folder)))
SIM_CFLAGS = -Itools/sim
# Its results must not depend on whether the C compiler fuses a product with a sum.
SIM_OWN_CFLAGS = $(SIM_CFLAGS) -ffp-contract=off
$(BUILD)/tools/sim/%.o: ALL_CFLAGS = -std=c11 $(WARNINGS) $(CFLAGS) $(SIM_OWN_CFLAGS)
