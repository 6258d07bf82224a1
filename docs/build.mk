# The written course: listings come from the sources, and charts from measurements.

CHARTS = $(wildcard */figures/*.gp projects/*/figures/*.gp)

.PHONY: docs figures reports lint-docs

docs: figures ## refresh the listings, tables and charts of the written course
	@docs/scripts/pages.sh refresh
	@docs/scripts/tables.py refresh

figures:
	@docs/scripts/charts.sh refresh $(CHARTS)

reports: $(addprefix $(BIN)/,$(PROGRAMS)) ## run xray again for the reports that the lessons and projects show
	@docs/scripts/xray.sh refresh
	@$(MAKE) -s estimates

lint-docs: ## fail on a stale listing, table or chart; make site checks the links
	@docs/scripts/pages.sh check
	@docs/scripts/charts.sh check $(CHARTS)
	@docs/scripts/tables.py check
