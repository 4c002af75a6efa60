// The functions of src/platform/page.h and src/base/system_web.c, which Emscripten links into the program.
// `Module.page` is the Host of page/host.js, and `Module.files` the Files of page/files.js.
mergeInto(LibraryManager.library, {
    sc_page_file_stamp: function (path) {
        return Module['files'].stamp(UTF8ToString(path));
    },

    sc_page_file_size: function (path) {
        return Module['files'].read(UTF8ToString(path)).length;
    },

    sc_page_read_file: function (path, contents) {
        HEAPU8.set(Module['files'].read(UTF8ToString(path)), contents);
    },

    sc_page_write_file: function (path, contents, size) {
        Module['files'].write(UTF8ToString(path), HEAPU8.slice(contents, contents + size));
    },

    sc_page_full_path: function (path) {
        return allocateUTF8(Module['files'].fullPath(UTF8ToString(path)));
    },

    sc_page_next_event: function (address) {
        const event = Module['page'].nextEvent();
        if (!event) return false;
        HEAPU32.set([event.kind, event.pad || 0], address >> 2);
        HEAPF32.set([event.value || 0, event.x || 0, event.y || 0], (address >> 2) + 2);
        stringToUTF8(event.input || '', address + 20, 32);
        return true;
    },

    sc_page_open_graphics__deps: ['$GL'],
    sc_page_open_graphics: function () {
        const context = Module['page'].openGraphics();
        return Boolean(context) && GL.makeContextCurrent(GL.registerContext(context, {majorVersion: 2}));
    },

    sc_page_fit_canvas: function (width, height) {
        [HEAPU32[width >> 2], HEAPU32[height >> 2]] = Module['page'].fitCanvas();
    },

    sc_page_want_pointer: function (locked) {
        Module['page'].wantPointer(Boolean(locked));
    },

    sc_page_want_fullscreen: function (fullscreen) {
        Module['page'].wantFullscreen(Boolean(fullscreen));
    },

    sc_page_is_touched: function () {
        return Module['page'].isTouched;
    },

    sc_page_key_label: function (key, label, size) {
        stringToUTF8(Module['page'].keyLabel(UTF8ToString(key)), label, size);
    },

    sc_page_start_frames__deps: ['$getWasmTableEntry'],
    sc_page_start_frames: function (frame, context) {
        Module['page'].startFrames(() => getWasmTableEntry(frame)(context));
    },

    sc_page_list_json: function (json, format, member) {
        try {
            const file = JSON.parse(UTF8ToString(json));
            if (file.format !== format) return 0;
            const held = file[UTF8ToString(member)] || {};
            const values = (Array.isArray(held) ? held.map(Object.values) : Object.entries(held)).flat();
            const list = new TextEncoder().encode(values.map((value) => '=' + value + '\0').join('') + '\0');
            const address = _malloc(list.length);
            HEAPU8.set(list, address);
            return address;
        } catch (damage) {
            return 0;
        }
    },
});
