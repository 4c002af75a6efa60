// A touch screen. A finger on the picture is the mouse: it points and clicks, or turns the view in a game that
// locks the pointer. The stick on the screen is the first pad's left one, and each action has a button.
import {element} from './cover.js';
import {directionsOf} from './events.js';

const COUNTS_A_PIXEL = 3; // of a mouse, so that a swipe across a phone is about a quarter turn

// Follows one finger from its press on the target to its release, wherever it goes.
function follow(target, {press, move = () => {}, release}) {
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

function followOnPicture(canvas, events, isLooking) {
    let last;
    const move = (event) => {
        const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
        last = event;
        if (isLooking()) events.look(x * COUNTS_A_PIXEL, y * COUNTS_A_PIXEL);
        else events.cursor(canvas, event);
    };
    const press = (event) => {
        last = event;
        move(event);
        if (!isLooking()) events.input('Mouse Left', 1);
    };
    follow(canvas, {press, move, release: () => events.input('Mouse Left', 0)});
}

function followOnStick(stick, events) {
    const tilt = (right, down) => {
        element('knob').style.translate = `${right * 70}% ${down * 70}%`;
        for (const [name, value] of directionsOf('Left', right, down)) events.input(name, value);
    };
    const move = ({clientX, clientY}) => {
        const box = stick.getBoundingClientRect(), radius = box.width / 2;
        if (!radius) return; // a menu has opened
        const [x, y] = [clientX - box.left - radius, clientY - box.top - radius];
        const reach = Math.max(Math.hypot(x, y), radius * 0.75);
        tilt(x / reach, y / reach);
    };
    follow(stick, {press: move, move, release: () => tilt(0, 0)});
}

function addButton(events, {action, input, isClick}) {
    const button = element('buttons').appendChild(document.createElement('button'));
    button.textContent = action.replaceAll('_', ' ');
    button.classList.toggle('click', Boolean(isClick));
    const hold = (held) => {
        button.classList.toggle('held', held);
        events.input(input(), Number(held));
    };
    follow(button, {press: () => hold(true), release: () => hold(false)});
}

// Each button has its action's name, a function that gives the name of an input bound to it, and whether a click works it.
export function listenToTouch(canvas, events, buttons, isLooking) {
    followOnPicture(canvas, events, isLooking);
    followOnStick(element('stick'), events);
    buttons.forEach((button) => addButton(events, button));
    element('pause').onclick = () => events.tap('Escape');
}
