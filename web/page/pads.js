// Gamepads, which a browser only lets a page poll.
import {directionsOf} from './events.js';

// In the order of the W3C's standard gamepad.
const BUTTONS = [
    'Pad South', 'Pad East', 'Pad West', 'Pad North', 'Left Shoulder', 'Right Shoulder',
    'Left Trigger', 'Right Trigger', 'Pad Back', 'Pad Start', 'Left Stick Click', 'Right Stick Click',
    'Pad Up', 'Pad Down', 'Pad Left', 'Pad Right', 'Pad Guide',
];

function connectedPads() {
    try {
        return [...navigator.getGamepads()].filter((pad) => pad?.connected);
    } catch {
        return []; // an iframe may be denied them
    }
}

// A pad that the browser does not know has its axes in its driver's order, and a trigger or a throttle among them
// rests at an end. So only two layouts are trusted: four axes, and Linux's, with triggers around the right stick.
// `seen` collects where each axis has been.
function rightStickOf({mapping, axes}, seen) {
    if (mapping === 'standard') return axes.slice(2, 4);
    axes.forEach((value, i) => {
        if (Math.abs(value) < 0.5) seen.set(`axis ${i} centred`, 1);
        if (value < -0.9) seen.set(`axis ${i} low`, 1);
    });
    const first = axes.length === 4 ? 2 : seen.has('axis 2 low') && seen.has('axis 5 low') ? 3 : axes.length;
    return axes.slice(first, first + 2).map((value, i) => seen.has(`axis ${first + i} centred`) ? value : 0);
}

function inputsOf(pad, seen) {
    const {buttons, axes: [leftX = 0, leftY = 0]} = pad, [rightX = 0, rightY = 0] = rightStickOf(pad, seen);
    return [
        ...BUTTONS.map((name, i) => [name, buttons[i]?.value ?? 0]),
        ...directionsOf('Left', leftX, leftY),
        ...directionsOf('Right', rightX, rightY),
    ];
}

export class Pads {
    known = new Map(); // from the browser's index of a pad to its last values

    constructor(events) {
        this.events = events;
        addEventListener('focus', () => this.known.forEach((values) => values.clear())); // all were released
    }

    // Not every browser or pad can, and a hidden page is refused.
    rumble(index, strength, seconds) {
        const effect = {duration: seconds * 1000, strongMagnitude: strength, weakMagnitude: strength};
        const motors = connectedPads().find((pad) => pad.index === index)?.vibrationActuator;
        motors?.playEffect('dual-rumble', effect).catch(() => {});
    }

    poll() {
        const pads = connectedPads();
        for (const index of this.known.keys()) {
            if (pads.some((pad) => pad.index === index)) continue;
            this.known.delete(index);
            this.events.padGone(index);
        }
        for (const pad of pads) {
            if (!this.known.has(pad.index)) this.known.set(pad.index, new Map());
            const values = this.known.get(pad.index);
            for (const [name, value] of inputsOf(pad, values)) {
                if (value !== (values.get(name) ?? 0)) this.events.input(name, value, pad.index);
                values.set(name, value);
            }
        }
    }
}
