// What surrounds a running game: its devices, its canvas and its save. The program calls these methods
// through library.js, and is itself called by the functions of src/app/play/web.c.
import {element, showNotice} from './cover.js';
import {Events} from './events.js';
import {Keyboard} from './keyboard.js';
import {Mouse} from './mouse.js';
import {Online} from './online.js';
import {Pads} from './pads.js';
import {TextField} from './text-field.js';
import {listenToTouch, screenFit} from './touch.js';

const SAVE_INTERVAL = 10000; // ms; the game is also saved when a menu opens and when the page is left
const FRAMES_TO_RESUME = 3; // one takes the click, one is drawn without the menu, and one asks for the pointer

// The renderer has its own depth and anti-aliasing. The last extension lets it tell a software driver.
const GRAPHICS = {alpha: false, depth: false, antialias: false, powerPreference: 'high-performance'};
export const FLOAT_TARGETS = ['EXT_color_buffer_float', 'EXT_color_buffer_half_float']; // either will do
const EXTENSIONS = [...FLOAT_TARGETS, 'EXT_texture_filter_anisotropic', 'WEBGL_debug_renderer_info'];

let awaitedFullscreen = null; // what has been asked for, until the browser has answered

export function setFullscreen(fullscreen) {
    if (fullscreen === Boolean(document.fullscreenElement)) return;
    const change = fullscreen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    if (!change) return;
    awaitedFullscreen = fullscreen;
    change.catch(() => showNotice('The browser does not allow fullscreen here.'))
        .finally(() => { awaitedFullscreen = null; });
}

export class Host {
    canvas = element('screen');
    events = new Events();
    isRunning = false;
    hasPolled = false; // the pads, in this frame
    hadMenu = false;
    wantedFullscreen = false;
    isUnseen = false; // in this frame

    constructor(program, autosave, relayUrl, onQuit) {
        Object.assign(this, {program, autosave, onQuit});
        this.mouse = new Mouse(this.canvas, this.events, () => this.isRunning && program._sc_web_pause());
        this.keyboard = new Keyboard(this.events, (key) => key === 'Escape' && this.mouse.justLostLock,
            (number) => program._sc_web_wants_function_key(number));
        this.textField = new TextField(this.canvas, this.events);
        this.pads = new Pads(this.events);
        this.online = new Online(relayUrl, () => this.runUnseenFrame());
        document.addEventListener('visibilitychange', () => document.hidden && this.save());
        addEventListener('pagehide', () => this.save());
    }

    save() {
        if (!this.isRunning) return;
        this.savedAt = performance.now();
        this.autosave.save();
    }

    stop() {
        this.isRunning = false;
        this.online.close();
        this.mouse.want(false);
        this.textField.set(0);
        element('touch').hidden = true;
        element('question').close();
    }

    buttons() {
        const {_sc_web_button_action: actionOf, _sc_web_button_input: inputOf, UTF8ToString} = this.program;
        const buttons = [];
        for (let i = 0; actionOf(i); i++) {
            const input = () => UTF8ToString(inputOf(i)), isShown = () => this.program._sc_web_button_is_shown(i);
            const color = () => [0, 1, 2, 3].map((channel) => this.program._sc_web_button_color(i, channel));
            if (input()) buttons.push({action: UTF8ToString(actionOf(i)), input, isShown, color});
        }
        return buttons;
    }

    // ---- What the program calls

    openGraphics() {
        const context = this.canvas.getContext('webgl2', GRAPHICS);
        EXTENSIONS.forEach((name) => context?.getExtension(name));
        return context;
    }

    // `runFrame` returns whether the game goes on.
    startFrames(runFrame) {
        this.isRunning = true;
        this.runFrame = runFrame;
        this.savedAt = performance.now();
        this.events.waiting = []; // they were meant for the cover
        this.updateButtons = listenToTouch(this.canvas, this.events, this.buttons());
        element('cover').hidden = true;
        this.canvas.focus();
        const frame = () => {
            if (!this.isRunning) return;
            this.finishFrame(!runFrame());
            this.online.seenAt = performance.now();
            requestAnimationFrame(frame);
        };
        requestAnimationFrame(frame);
        addEventListener('mouseup', () => this.resumeWithinClick(runFrame));
        this.canvas.addEventListener('touchend', (event) => this.typeWithinTap(runFrame, event));
    }

    runUnseenFrame() {
        if (!this.isRunning) return;
        this.isUnseen = true;
        this.finishFrame(!this.runFrame());
        this.isUnseen = false;
    }

    // A phone shows its keyboard only for a field that takes the focus during a tap, so a menu answers the tap now.
    typeWithinTap(runFrame, event) {
        if (!this.isRunning || this.mouse.wanted) return;
        if (this.program._sc_web_frees_pointer()) this.finishFrame(!runFrame());
        if (this.textField.isOpen && event.cancelable) event.preventDefault(); // or the canvas takes the focus back
    }

    // Once the player has taken the pointer lock away, WebKit gives it back only during an input event. The click may
    // be on Resume, so the game answers it now.
    resumeWithinClick(runFrame) {
        if (!this.mouse.wasUnlocked || !this.hadMenu) return;
        for (let i = 0; i < FRAMES_TO_RESUME && this.isRunning && !this.mouse.wanted; i++) this.finishFrame(!runFrame());
    }

    nextEvent() {
        if (!this.hasPolled) this.pads.poll();
        this.hasPolled = true;
        return this.events.next();
    }

    fitCanvas() {
        if (this.isUnseen) return [0, 0];
        const box = this.canvas.getBoundingClientRect();
        const [width, height] = [box.width, box.height].map((length) => Math.round(length * devicePixelRatio));
        if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, {width, height});
        return [width, height];
    }

    get isTouched() { return this.mouse.lastUsed === 'touch'; }
    screenFit() { return screenFit(this.canvas, this.isTouched); }
    wantPointer(locked) { this.mouse.want(locked); }
    keyLabel(key) { return this.keyboard.label(key); }

    // Only a change counts, since the player can also enter and leave by the browser's own means.
    wantFullscreen(fullscreen) {
        if (fullscreen !== this.wantedFullscreen) setFullscreen(fullscreen);
        this.wantedFullscreen = fullscreen;
    }

    // The program's setting follows this in each frame.
    isFullscreen() {
        this.wantedFullscreen = awaitedFullscreen ?? Boolean(document.fullscreenElement);
        return this.wantedFullscreen;
    }

    finishFrame(isLast) {
        const hasMenu = Boolean(this.program._sc_web_has_menu());
        if (isLast || (hasMenu && !this.hadMenu) || performance.now() - this.savedAt > SAVE_INTERVAL) this.save();
        element('touch').hidden = hasMenu || !this.isTouched;
        if (!isLast && !element('touch').hidden) this.updateButtons();
        element('fullscreen').hidden = !document.fullscreenEnabled || !hasMenu;
        this.autosave.finishFrame(hasMenu);
        this.online.showRoom(isLast ? '' : this.program.UTF8ToString(this.program._sc_web_room()));
        this.hadMenu = hasMenu;
        this.hasPolled = false;
        if (!isLast) return;
        this.stop();
        this.onQuit();
    }
}
