// A touch screen. Each finger on the picture goes to the program. The stick on the screen is the first pad's left
// one, and each action has a button.
import {element} from './cover.js';
import {directionsOf} from './events.js';

// Follows one finger from its press on the target to its release, wherever it goes.
function follow(target, {press = () => {}, move = () => {}, release}) {
    let finger = null;
    target.addEventListener('pointerdown', (event) => {
        if (event.pointerType === 'mouse' || finger !== null) return;
        event.preventDefault(); // or the browser would send a mouse's events as well
        finger = event.pointerId;
        press(event);
    });
    addEventListener('pointermove', (event) => event.pointerId === finger && move(event));
    for (const ending of ['pointerup', 'pointercancel']) {
        addEventListener(ending, (event) => {
            if (event.pointerId !== finger) return;
            finger = null;
            release();
        });
    }
}

function followOnPicture(canvas, events) {
    const fingers = []; // the pointer's id for each number, or null where the number is free
    canvas.addEventListener('pointerdown', (event) => {
        if (event.pointerType === 'mouse') return;
        event.preventDefault();
        const number = fingers.includes(null) ? fingers.indexOf(null) : fingers.length;
        fingers[number] = event.pointerId;
        events.finger('down', number, canvas, event);
    });
    for (const [type, change] of [['pointermove', 'move'], ['pointerup', 'up'], ['pointercancel', 'up']]) {
        addEventListener(type, (event) => {
            const number = fingers.indexOf(event.pointerId);
            if (number < 0) return;
            if (change === 'up') fingers[number] = null;
            events.finger(change, number, canvas, event);
        });
    }
}

function followOnStick(stick, events) {
    const tilt = (right, down) => {
        element('knob').style.translate = `${right * 70}% ${down * 70}%`;
        for (const [name, value] of directionsOf('Left', right, down)) events.input(name, value);
    };
    const move = ({clientX, clientY}) => {
        const box = stick.getBoundingClientRect(), radius = box.width / 2;
        if (element('touch').hidden) return; // a menu has opened
        const [x, y] = [clientX - box.left - radius, clientY - box.top - radius];
        const reach = Math.max(Math.hypot(x, y), radius * 0.75);
        tilt(x / reach, y / reach);
    };
    follow(stick, {press: move, move, release: () => tilt(0, 0)});
}

// Returns the function that brings the button's look up to date.
function addButton(events, {action, input, isShown, color}) {
    const button = element('buttons').appendChild(document.createElement('button'));
    button.textContent = action.replaceAll('_', ' ');
    const hold = (held) => {
        button.classList.toggle('held', held);
        events.input(input(), Number(held));
    };
    follow(button, {press: () => hold(true), release: () => hold(false)});
    return () => {
        const [red, green, blue, alpha] = color();
        button.hidden = !isShown();
        button.style.backgroundColor = alpha ? `color(srgb-linear ${red} ${green} ${blue} / ${alpha})` : '';
    };
}

// Each button has its action's name, and functions that give the name of an input bound to it, whether it is shown,
// and its colour. Returns the function to call after each frame.
export function listenToTouch(canvas, events, buttons) {
    followOnPicture(canvas, events);
    followOnStick(element('stick'), events);
    follow(element('pause'), {release: () => events.tap('Escape')}); // no click comes while another finger is down
    const updates = buttons.map((button) => addButton(events, button));
    return () => updates.forEach((update) => update());
}

// The numbers of an sc_screen_fit. The style sheet lays out the safe area, between the controls and any notch.
export function screenFit(canvas, isTouched) {
    document.body.classList.toggle('touched', isTouched);
    const screen = canvas.getBoundingClientRect(), safe = element('safe').getBoundingClientRect();
    const insets = [safe.left - screen.left, safe.top - screen.top, screen.right - safe.right, screen.bottom - safe.bottom];
    return [...insets.map((length) => Math.round(length * devicePixelRatio)), isTouched ? devicePixelRatio : 0];
}
