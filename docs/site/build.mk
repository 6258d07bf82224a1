# The web site: the course's own Markdown, through Sphinx. conf.py says how the parts fit.

# Debian's Sphinx, MyST and Furo belong to this Python, whichever comes first on PATH.
PYTHON ?= /usr/bin/python3

SITE = $(BUILD)/site
SITE_SOURCE = $(BUILD)/site-source
SITE_PACKAGE = opencl-in-five-days
# The repository's public address, if the site is to name it: https://HOST/PATH.
export SITE_REPOSITORY
SITE_RUNGS = naive coalesced tiled registers
# The sizes of day 3's text, so that a reader finds the same counts.
rung_size = $(if $(filter registers,$(1)),64x16x64,16x32x16)
RUNG_PAGES = $(SITE_RUNGS:%=$(BUILD)/rungs/%.html)
WAY_BACK = s|^<!-- way back -->$$|<a href="index.html">← The rungs under xray</a>|

.PHONY: site site-source sphinx have-sphinx
site: have-sphinx web slides $(RUNG_PAGES) ## build the course as a web site, in build/site/ (after ./setup.sh --dev)
	@rm -rf $(BUILD)/site $(BUILD)/site-source
	@$(MAKE) --no-print-directory site-source
	@$(MAKE) --no-print-directory sphinx
	@for rung in $(SITE_RUNGS); do sed '$(WAY_BACK)' $(BUILD)/rungs/$$rung.html \
		>$(SITE)/day03_matmul/xray/$$rung.html || exit; done
	@cp -R $(BUILD)/slides $(SITE)/slides
	@tools/package.sh dist $(SITE)/$(SITE_PACKAGE).tar.gz
	@cp -R $(WEB) $(SITE)/_static/web
	@echo "To see it, run: $(PYTHON) -m http.server --bind 127.0.0.1 --directory $(SITE)"

site-source:
	@$(PYTHON) -B docs/site/gather.py "$(SITE_SOURCE)" --lessons $(DAY_FOLDERS) \
		$(foreach rung,$(SITE_RUNGS),--rung $(rung) $(call rung_size,$(rung))) \
		--package $(SITE_PACKAGE) --repository "$$SITE_REPOSITORY"

sphinx:
	$(call brief,sphinx $(SITE)) $(PYTHON) -B -m sphinx -q -W --keep-going -c docs/site \
		-d "$(SITE_SOURCE)/.doctrees" "$(SITE_SOURCE)" "$(SITE)"

$(BUILD)/rungs/%.html: $(BIN)/xray $(BIN)/day03 docs/site/build.mk \
	$(wildcard day03_matmul/kernels/*.cl tools/xray/page/* tools/report/lanes/*)
	@mkdir -p $(@D)
	$(call brief,xray $*) $(BIN)/xray --html $@ $(BIN)/day03 --size $(call rung_size,$*) \
		--kernel $* --once >$(@:.html=.txt) 2>&1 || { cat $(@:.html=.txt) >&2; exit 1; }

have-sphinx:
	@$(PYTHON) -c 'import myst_parser, furo' || { echo \
	"The site needs Sphinx, MyST and Furo. Run ./setup.sh --dev, or name a PYTHON that has them." >&2; \
	exit 1; }
