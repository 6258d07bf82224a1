# A lecture for each day, through Marp. marp.config.cjs says what the course adds to it.

DECKS = $(patsubst docs/slides/%.md,$(BUILD)/slides/%,$(wildcard docs/slides/day*.md))
DECK_INPUTS = docs/slides/marp.config.cjs docs/slides/theme.css tools/web/package-lock.json \
	$(wildcard $(addsuffix /figures/*.svg,$(ORIGINALS)))
# Marp finds the browser for a PDF by itself, and turns its sandbox off for root.
MARP = $(call brief,marp $@) log=$$($(NPM_BIN)/marp --no-stdin \
	--config docs/slides/marp.config.cjs $< --output $@ 2>&1) || { echo "$$log" >&2; exit 1; }

.PHONY: slides
slides: $(DECKS:=.html) $(DECKS:=.pdf) ## build the slides as HTML and PDF, in build/slides/ (after ./setup.sh --dev)

$(BUILD)/slides/%.html: docs/slides/%.md $(DECK_INPUTS) | have-npm-packages
	$(MARP)

$(BUILD)/slides/%.pdf: docs/slides/%.md $(DECK_INPUTS) | have-npm-packages
	$(MARP)
