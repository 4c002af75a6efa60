# The everyday commands. CMake does the work: see CMakePresets.json.
.PHONY: all play dev web serve relay windows test bench portable wine clean
.SILENT:

all:
	tools/install-packages build
	test -f build/build.ninja || cmake --preset release
	cmake --build build

# make play [GAME=shooter] [LEVEL=some.glb]
GAME ?= $(if $(LEVEL),scoria,puzzler)
play: all
	build/$(GAME) play $(if $(LEVEL),"$$LEVEL")

# make dev [LEVEL=some.glb] plays, and goes on in a new build whenever a source file changes.
dev: all
	tools/dev build scoria $(if $(LEVEL),"$$LEVEL")

# Every game as a page and a zip, in build/web/.
web: all
	tools/install-packages web
	cmake --build build --target web

serve: web
	cmake --build build --target serve

# make relay [ARGS="--port 7470"] runs the relay for online games.
relay:
	command -v npm >/dev/null || tools/install-packages npm
	test -d relay/node_modules || (cd relay && npm ci --no-audit --no-fund --loglevel=error)
	node relay/main.js $(ARGS)

# Every game as a zip for Windows, and scoria.zip for designers, in build/windows/.
windows: all
	tools/install-packages windows
	cmake --build build --target windows

test: all
	tools/install-packages test
	cmake --preset release -DSCORIA_TESTS=ON
	cmake --build build --target tests
	ctest --test-dir build --output-on-failure --parallel "$$(nproc)"

# make bench [ARGS="rays --quick"]
bench: all
	tools/install-packages bench
	tools/install-peers build/peers
	cmake --preset release -DSCORIA_BENCH=ON -DCMAKE_PREFIX_PATH="$(CURDIR)/build/peers"
	cmake --build build --target scoria-bench
	build/scoria-bench $(ARGS)

# The games again, in build-portable/, against an old glibc.
portable:
	tools/install-packages build
	tools/build-portable

# Tests the Windows build under Wine.
wine:
	tools/test-windows

clean:
	rm -rf build build-*
