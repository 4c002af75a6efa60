// The queue from the devices to the program. Kinds and the names of inputs are those of src/platform/device.h.

const [INPUT, LOOK, CURSOR, PAD_GONE, FOCUS_LOST] = [0, 1, 2, 3, 4];
const FINGER = {down: 6, move: 7, up: 8};
const WHOLE_TEXT = 11;

export class Events {
    waiting = [];

    next() { return this.waiting.shift(); }

    input(input, value, pad = 0) { this.waiting.push({kind: INPUT, input, value, pad}); }
    look(x, y) { this.waiting.push({kind: LOOK, x, y}); }
    padGone(pad) { this.waiting.push({kind: PAD_GONE, pad}); }
    focusLost() { this.waiting.push({kind: FOCUS_LOST}); }
    textChanged() { this.waiting.push({kind: WHOLE_TEXT}); }

    dropPresses(input) { this.waiting = this.waiting.filter((event) => event.input !== input || !event.value); }

    tap(input) {
        this.input(input, 1);
        this.input(input, 0);
    }

    cursor(canvas, event) { this.waiting.push({kind: CURSOR, ...pixelOf(canvas, event)}); }

    finger(change, number, canvas, event) {
        this.waiting.push({kind: FINGER[change], pad: number, ...pixelOf(canvas, event)});
    }
}

// Where a pointer event is, in the canvas's own pixels.
function pixelOf(canvas, {clientX, clientY}) {
    const box = canvas.getBoundingClientRect();
    return {x: (clientX - box.left) * canvas.width / box.width, y: (clientY - box.top) * canvas.height / box.height};
}

// Each direction of a stick is an input of its own. Gives the name and the value of all four.
export function directionsOf(stick, right, down) {
    const tilts = Object.entries({Left: -right, Right: right, Up: -down, Down: down});
    return tilts.map(([direction, tilt]) => [`${stick} Stick ${direction}`, Math.max(tilt, 0)]);
}
