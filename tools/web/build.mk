# The judge and the playground in a browser. `make site` copies $(WEB) into the site.
WEB = $(BUILD)/web
NODE_MODULES = tools/web/node_modules
NPM_BIN = $(NODE_MODULES)/.bin

.PHONY: web have-npm-packages
have-npm-packages:
	@npm ls --prefix tools/web >/dev/null 2>&1 || { echo \
	"The site's npm packages are missing or out of date. Run ./setup.sh --dev." >&2; exit 1; }

# ---- C, as WebAssembly ----

# common/ names OpenCL's types, so its headers are looked for after WASI's own.
WASM_CC = clang --target=wasm32-wasi -std=c11 -O2 -ffp-contract=off $(WEB_CFLAGS) \
	-idirafter /usr/include
WEB_CFLAGS = -D_XOPEN_SOURCE=700 $(LANES_CFLAGS) -Icommon -Itools/web/wasm
WASM_LINK = @mkdir -p $(@D) && $(WASM_CC) -Wl,-zstack-size=1048576 -o $@ $^ -lm
wasm_objects = $(patsubst $(BUILD)/%,$(BUILD)/wasm/%,$(1))
$(BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	$(call brief,compile $< as WebAssembly) $(WASM_CC) -MMD -MP -c $< -o $@
-include $(wildcard $(BUILD)/wasm/*/*/*/*.d $(BUILD)/wasm/*/*/*/*/*.d)
$(BUILD)/tools/web/%.o: OWN_CFLAGS = $(WEB_CFLAGS) # for `make lint`

# The functions that stay undefined are those that the worker gives.
WEB_LINK = $(WASM_LINK) -Wl,--import-undefined,--strip-all
WEB_OBJECTS = $(call wasm_objects,$(REPORT) $(LANES) $(BUILD)/tools/web/wasm/web.o \
	$(addprefix $(BUILD)/common/,text_file.o errors.o error_table.o))
$(WEB)/read_text.wasm $(WEB)/check_quiz.wasm: $(WEB)/%.wasm: $(BUILD)/wasm/tools/web/wasm/%.o $(WEB_OBJECTS)
	$(WEB_LINK)
$(WEB)/playground.wasm: $(call wasm_objects,$(call objects,tools/web/wasm/playground)) $(WEB_OBJECTS)
	$(WEB_LINK)

JUDGES = $(patsubst %/starter.cl,$(WEB)/%.wasm,$(wildcard exercises/*/*/starter.cl))
$(JUDGES): $(WEB)/%.wasm: $(BUILD)/wasm/%/check.o $(WEB_OBJECTS) \
	$(call wasm_objects,$(BUILD)/tools/web/wasm/check_kernel.o $(RUNTIME)/check.o)
	$(WEB_LINK)

# ---- the scripts, and clang ----

CLANG_FILES = $(NODE_MODULES)/@yowasp/clang/gen
CLANG_VERSION := $(shell sed -n 's|.*"@yowasp/clang": "\(.*\)".*|\1|p' tools/web/package.json)
WEB_SOURCES = $(wildcard $(addprefix tools/web/,*.ts page/* worker/* package-lock.json build.mk) \
	tools/report/lanes/*.js)
BUNDLE = $(call brief,bundle $@) $(NPM_BIN)/esbuild $< --bundle --minify --target=es2022 \
	--log-level=warning --outfile=$@

$(WEB)/page.js: tools/web/page/main.ts $(WEB_SOURCES) | have-npm-packages
	$(BUNDLE)
$(WEB)/worker.js: tools/web/worker/main.ts $(WEB_SOURCES) | have-npm-packages
	$(BUNDLE) --format=esm '--external:node:*' '--define:CLANG_VERSION="$(CLANG_VERSION)"'
$(WEB)/lanes.css: tools/report/lanes/lanes.css
	@mkdir -p $(@D) && cp $< $@

# Of the 30 MB of headers and libraries that come with clang, a kernel needs one header.
$(WEB)/clang-$(CLANG_VERSION).zip: tools/web/build.mk | have-npm-packages
	@rm -rf $(BUILD)/clang $(@D)/clang-*.zip && mkdir -p $(BUILD)/clang $(@D)
	@tar -xf $(CLANG_FILES)/llvm-resources.tar -C $(BUILD)/clang include/opencl-c-base.h
	@tar -cf $(BUILD)/clang/llvm-resources.tar -C $(BUILD)/clang/include opencl-c-base.h
	$(call brief,pack $@) zip -qj $@ $(BUILD)/clang/llvm-resources.tar $(CLANG_FILES)/*.wasm

# The site hands out these packages, and so their licences. That of clang is named in its README.
BUNDLED = @bjorn3/* @codemirror/* @lezer/* @marijn/* crelt fflate idb-keyval style-mod w3c-keyname
$(WEB)/licences.txt: tools/web/package-lock.json | have-npm-packages
	@mkdir -p $(@D)
	@(cd $(NODE_MODULES) && tail -n +1 $(BUNDLED:=/LICEN*) @yowasp/clang/README.md) >$@

web: $(JUDGES) $(addprefix $(WEB)/,page.js worker.js lanes.css read_text.wasm check_quiz.wasm \
	playground.wasm clang-$(CLANG_VERSION).zip licences.txt)
