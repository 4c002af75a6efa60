// The mouse, and the pointer lock. A browser gives the lock only after a gesture, takes it away at Esc, and
// then refuses it for a second or so. In a sandboxed iframe it may never give it, and an iPad has none; a drag
// then turns the view.
import {showNotice} from './cover.js';

const BUTTONS = ['Mouse Left', 'Mouse Middle', 'Mouse Right', 'Mouse Back', 'Mouse Forward'];
const PIXELS_A_NOTCH = 100;
const ESCAPE_ECHO = 200; // ms after losing the lock in which Esc is the press that took it

export class Mouse {
    wanted = false;   // by the game
    hasWorked = false;
    hasFailed = false;
    lastUsed = 'mouse'; // or another PointerEvent.pointerType, or 'key'
    lostAt = -Infinity;
    scrolled = 0;

    constructor(canvas, events, pause) {
        Object.assign(this, {canvas, events, pause});
        addEventListener('pointerdown', (event) => { this.lastUsed = event.pointerType; }, true);
        canvas.addEventListener('pointerdown', (event) => event.pointerType === 'mouse' && this.point(event));
        addEventListener('keydown', () => { this.lastUsed = 'key'; }, true);
        document.addEventListener('pointerlockchange', () => this.onLockChange());
        document.addEventListener('pointerlockerror', () => this.onRefusal());

        canvas.addEventListener('mousedown', (event) => this.onPress(event));
        addEventListener('mouseup', (event) => events.input(BUTTONS[event.button], 0));
        addEventListener('pointermove', (event) => event.pointerType === 'mouse' && this.onMove(event));
        canvas.addEventListener('wheel', (event) => this.onWheel(event), {passive: false});
        canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    }

    get isLocked() { return document.pointerLockElement === this.canvas; }
    get isDenied() { return !this.canvas.requestPointerLock || (this.hasFailed && !this.hasWorked); }
    get wasUnlocked() { return this.hasWorked && !this.isLocked; }
    get justLostLock() { return performance.now() - this.lostAt < ESCAPE_ECHO; }

    want(locked) {
        this.wanted = locked;
        if (locked && !matchMedia('(hover: none)').matches && this.lastUsed !== 'touch') this.request();
        if (!locked && this.isLocked) document.exitPointerLock();
    }

    request() {
        if (this.canvas.requestPointerLock) this.canvas.requestPointerLock()?.catch(() => {}); // as pointerlockerror
        else if (!this.hasFailed) this.onRefusal();
    }

    onLockChange() {
        if (this.isLocked) {
            this.hasWorked = true;
            showNotice();
            this.events.input(BUTTONS[0], 0); // WebKit may lose the release of the click that asked for the lock
            if (!this.wanted) document.exitPointerLock();
        } else if (this.wanted) {
            this.lostAt = performance.now();
            this.events.dropPresses('Escape'); // WebKit sends the key first, and it would end the pause
            this.pause();
        }
    }

    // Whoever went on by a key or a pad may not need the mouse, so their game is not paused again.
    onRefusal() {
        this.hasFailed = true;
        if (this.hasWorked && this.lastUsed === 'mouse') {
            this.pause();
            showNotice('The browser did not give the mouse back yet. Click again.');
        } else {
            showNotice(this.hasWorked ? 'Click to look around' : 'Click or drag to look around');
        }
    }

    onPress(event) {
        if (this.wanted && !this.isLocked) {
            this.request();
            if (!this.isDenied) return; // this click is only for the lock
        }
        this.events.input(BUTTONS[event.button], 1);
    }

    // It takes a pointer event, which has the fractions of a CSS pixel that a mouse event lacks.
    point(event) {
        if (!this.wanted) this.events.cursor(this.canvas, event);
    }

    onMove(event) {
        this.point(event);
        const isTurning = this.isLocked || (this.isDenied && event.buttons);
        if (this.wanted && isTurning) this.events.look(event.movementX, event.movementY);
    }

    onWheel(event) {
        event.preventDefault();
        const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
        this.scrolled += isInPixels ? event.deltaY / PIXELS_A_NOTCH : Math.sign(event.deltaY);
        for (; Math.abs(this.scrolled) >= 1; this.scrolled -= Math.sign(this.scrolled)) {
            this.events.tap(this.scrolled < 0 ? 'Wheel Up' : 'Wheel Down');
        }
    }
}
