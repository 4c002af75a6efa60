// The functions of src/platform/page.h, system_web.c and find_web.c, which Emscripten links into the program.
// `Module.page` is the Host of page/host.js, and `Module.files` the Files of page/files.js.
mergeInto(LibraryManager.library, {
    // Emscripten's releases do not agree on how a library asks for stringToUTF8.
    $writeText: function (text, address, size) {
        const bytes = new Uint8Array(size);
        new TextEncoder().encodeInto(text, bytes.subarray(0, size - 1));
        HEAPU8.set(bytes, address);
    },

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
        return Module['files'].write(UTF8ToString(path), HEAPU8.slice(contents, contents + size));
    },

    sc_page_respell_path: function (path) {
        const found = Module['files'].respell(UTF8ToString(path));
        if (!found) return 0;
        const bytes = new TextEncoder().encode(found + '\0'), address = _malloc(bytes.length);
        HEAPU8.set(bytes, address);
        return address;
    },

    sc_page_next_event__deps: ['$writeText'],
    sc_page_next_event: function (address) {
        const event = Module['page'].nextEvent();
        if (!event) return false;
        HEAPU32.set([event.kind, event.pad || 0], address >> 2);
        HEAPF32.set([event.value || 0, event.x || 0, event.y || 0], (address >> 2) + 2);
        writeText(event.input || '', address + 20, 32);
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

    sc_page_is_fullscreen: function () {
        return Module['page'].isFullscreen();
    },

    sc_page_set_typing: function (serial, label, text, mostLetters, box) {
        Module['page'].textField.set(serial, UTF8ToString(label), UTF8ToString(text), mostLetters,
            HEAPF32.subarray(box >> 2, (box >> 2) + 4));
    },

    sc_page_typed_text__deps: ['$writeText'],
    sc_page_typed_text: function (text, size) {
        writeText(Module['page'].textField.text, text, size);
    },

    sc_page_relay_url__deps: ['$writeText'],
    sc_page_relay_url: function (url, size) {
        writeText(Module['page'].online.relayUrl, url, size);
    },

    sc_page_invitation__deps: ['$writeText'],
    sc_page_invitation: function (code, size) {
        writeText(Module['page'].online.invitation, code, size);
    },

    sc_page_copy_invitation: function () {
        Module['page'].online.copyInvitation();
    },

    sc_page_open_link: function (url) {
        return Module['page'].online.open(UTF8ToString(url));
    },

    sc_page_close_link: function () {
        Module['page'].online.close();
    },

    sc_page_send_packet: function (packet, size) {
        Module['page'].online.link.send(HEAPU8.slice(packet, packet + size));
    },

    sc_page_receive_packet: function (address, most) {
        const packet = Module['page'].online.link.receive();
        if (!packet || packet.length > most) return 0;
        HEAPU8.set(packet, address);
        return packet.length;
    },

    sc_page_notify: function (notice, shown) {
        Module['page'].autosave.alerts.set(UTF8ToString(notice), Boolean(shown));
    },

    sc_page_random: function (bytes, size) {
        HEAPU8.set(crypto.getRandomValues(new Uint8Array(size)), bytes);
    },

    sc_page_is_touched: function () {
        return Module['page'].isTouched;
    },

    sc_page_rumble: function (pad, strength, seconds) {
        Module['page'].pads.rumble(pad, strength, seconds);
    },

    sc_page_screen_fit: function (fit) {
        HEAPF32.set(Module['page'].screenFit(), fit >> 2);
    },

    sc_page_key_label__deps: ['$writeText'],
    sc_page_key_label: function (key, label, size) {
        writeText(Module['page'].keyLabel(UTF8ToString(key)), label, size);
    },

    sc_page_start_frames__deps: ['$getWasmTableEntry'],
    sc_page_start_frames: function (frame, context) {
        Module['page'].startFrames(() => getWasmTableEntry(frame)(context));
    },

    // Builds the sc_json_node tree of src/platform/json.h. Any _malloc may grow the memory, and replace HEAPU8.
    sc_page_parse_json: function (text) {
        const copy = (string) => {
            const bytes = new TextEncoder().encode(string + '\0'), address = _malloc(bytes.length);
            HEAPU8.set(bytes, address);
            return address;
        };
        const build = (key, value, next) => {
            const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
            const kind = ['null', 'boolean', 'number', 'string', 'array', 'object'].indexOf(type);
            const children = type === 'array' || type === 'object' ? Object.entries(value) : [];
            const first = children.reduceRight((later, child) => build(...child, later), 0);
            const words = [kind, copy(key), copy(type === 'string' ? value : ''), first, next];
            const address = _malloc(32);
            HEAPF64[address >> 3] = type === 'number' || type === 'boolean' ? Number(value) : 0;
            HEAPU32.set(words, (address + 8) >> 2);
            return address;
        };
        try {
            return build('', JSON.parse(UTF8ToString(text)), 0);
        } catch (damage) {
            return 0;
        }
    },
});
