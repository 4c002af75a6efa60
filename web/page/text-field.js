// While the player types in a field of a menu, a real input element lies over it. The browser then does the editing,
// with its layouts, input methods, clipboard and fonts, and a phone shows its keyboard.
import {element} from './cover.js';

const LEAVING_KEYS = {Enter: 'Enter', Escape: 'Escape', Tab: 'Tab', ArrowUp: 'Up', ArrowDown: 'Down'};
const COMPOSING_KEY_CODE = 229; // Safari ends a composition before it sends the key that ended it

export class TextField {
    input = element('typing');
    serial = 0;

    constructor(canvas, events) {
        this.canvas = canvas;
        this.input.addEventListener('input', () => events.textChanged());
        this.input.addEventListener('keydown', (event) => {
            event.stopPropagation(); // the game hears only of the keys that leave the field
            const key = LEAVING_KEYS[event.key];
            if (!key || event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
            event.preventDefault();
            if (!event.repeat) events.tap(key);
        });
    }

    get text() { return this.input.value; }
    get isOpen() { return this.serial !== 0; }

    // The program calls this in each frame. The box is in the canvas's pixels, and a serial of 0 closes the field.
    set(serial, label, text, mostLetters, box) {
        const {input} = this;
        if (serial) {
            const [left, top, width, height] = [...box].map((pixels) => `${pixels / devicePixelRatio}px`);
            Object.assign(input.style, {left, top, width, height});
        }
        if (serial === this.serial) return;
        this.serial = serial;
        input.hidden = !serial;
        if (serial) {
            Object.assign(input, {value: text, maxLength: mostLetters});
            input.setAttribute('aria-label', label);
        }
        (serial ? input : this.canvas).focus();
    }
}
