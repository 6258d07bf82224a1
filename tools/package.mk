# Releasing and installing; tools/package.sh does the work.

PREFIX ?= /usr/local
export PREFIX DESTDIR DAY_FOLDERS

.PHONY: dist install uninstall test-debian
dist: ## pack the sources into opencl-in-five-days.tar.gz
	@tools/package.sh dist

install: all ## copy programs and course to PREFIX (/usr/local), under DESTDIR if that is set
	@for name in $(filter-out $(REQUIRED_PROGRAMS) $(OPTIONAL_PROGRAMS),$(PROGRAMS)); do \
	    $(MAKE) $(BIN)/$$name >/dev/null 2>&1 || \
	    echo "$$name does not build here, so it is left out: see ./setup.sh --help."; \
	done
	@RUNTIME=$(BUILD)/runtime tools/package.sh install $(addprefix $(BIN)/,$(PROGRAMS))

uninstall: ## remove what make install put there
	@tools/package.sh uninstall

# Outside $(BUILD): the systems are slow to make, and belong to root.
DEBIAN_DIR ?= /tmp/bare-debian
RELEASES ?= bookworm trixie
test-debian: ## as root, prove the set-up on bare Debian 12 and 13; SUITE=1 also runs the tests there
	@for release in $(RELEASES); do tests/bare_debian.sh "$(DEBIAN_DIR)" $$release || exit; done
