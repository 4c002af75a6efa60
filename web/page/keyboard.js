// Keys go by their place, which is KeyboardEvent.code, whatever is printed on them.

const IRREGULAR = {
    Equal: 'Equals', IntlBackslash: 'Angle Bracket', ContextMenu: 'Menu',
    NumpadSubtract: 'Keypad Minus', NumpadAdd: 'Keypad Plus', NumpadDecimal: 'Keypad Period',
    ControlLeft: 'Left Ctrl', ControlRight: 'Right Ctrl', MetaLeft: 'Left Super', MetaRight: 'Right Super',
};

const BROWSERS_OWN = {F5: 5, F12: 12}; // unless the game has a use for them

// "KeyW" is "W", "ShiftLeft" is "Left Shift", "PageUp" is "Page Up" and "Numpad4" is "Keypad 4".
function nameOf(code) {
    return IRREGULAR[code] ?? code
        .replace(/^(Key|Digit|Arrow)/, '')
        .replace(/^Numpad/, 'Keypad')
        .replace(/^(.+)(Left|Right)$/, '$2$1')
        .replace(/([a-z])([A-Z0-9])/g, '$1 $2');
}

export class Keyboard {
    labels = new Map();

    // `ignores` says whether the press of a named key is to be dropped, and `wants` whether a function key is in use.
    constructor(events, ignores, wants) {
        // Only Chromium tells the layout, and not in every iframe. Elsewhere a key is learnt when it is pressed.
        navigator.keyboard?.getLayoutMap?.().then(
            (layout) => layout.forEach((printed, code) => this.learn(code, printed)), () => {});

        addEventListener('keydown', (event) => {
            const name = nameOf(event.code), isShortcut = event.ctrlKey || event.metaKey;
            if (!document.getElementById('cover').hidden || document.getElementById('question').open) return;
            if (!isShortcut && (!BROWSERS_OWN[name] || wants(BROWSERS_OWN[name]))) event.preventDefault();
            if (!isShortcut && !event.shiftKey && !event.altKey) this.learn(event.code, event.key);
            if (!event.repeat && !ignores(name)) events.input(name, 1);
        });
        addEventListener('keyup', (event) => events.input(nameOf(event.code), 0));
        addEventListener('blur', () => events.focusLost());
    }

    learn(code, printed) {
        if (printed.trim().length !== 1 || code.startsWith('Numpad')) return;
        this.labels.set(nameOf(code), code.startsWith('Key') ? printed.toUpperCase() : printed);
    }

    label(name) { return this.labels.get(name) ?? ''; }
}
