// What the page tells and asks the player about their saves: alerts that stay until dismissed, and a modal question.
import {element} from './cover.js';

const ALERT_MILLISECONDS = 10000; // in play, where the pointer may be locked; with a menu open an alert stays
const ARMING_MILLISECONDS = 400; // a click sooner than this was meant for what the question has covered

export class Alerts {
    dismissed = new Map(); // from the text of each alert that still holds, to whether the player has dismissed it
    raisedAt = 0;

    constructor() {
        element('dismiss').onclick = () => {
            for (const text of this.dismissed.keys()) this.dismissed.set(text, true);
            element('alerts').hidden = true;
            element('screen').focus();
        };
    }

    // An alert that was dismissed comes back only after it has ceased to hold.
    set(text, holds) {
        if (!holds) {
            this.dismissed.delete(text);
        } else if (!this.dismissed.has(text)) {
            this.dismissed.set(text, false);
            this.raisedAt = performance.now();
        }
    }

    show(hasMenu) {
        const lines = [...this.dismissed].filter(([, isDismissed]) => !isDismissed).map(([line]) => line);
        const text = lines.join('\n'), isRecent = performance.now() - this.raisedAt < ALERT_MILLISECONDS;
        if (element('alert').textContent !== text) element('alert').textContent = text;
        element('alerts').hidden = !text || !(hasMenu || isRecent);
    }
}

export const isAsking = () => element('question').open;

// Asks the player to choose between two games, and resolves to 'keep' or 'replace', or to '' after Esc.
// `download` saves to a file the game that may be lost. The player may still be firing or jumping, so the buttons wait
// until the clicking stops, and none has the focus.
export function ask({text, keep, replace, downloadLabel, download}) {
    const dialog = element('question'), buttons = dialog.querySelectorAll('button');
    element('asked').textContent = text;
    element('keep').textContent = keep;
    element('replace').textContent = replace;
    Object.assign(element('copy'), {textContent: downloadLabel, onclick: download});

    let timer;
    const arm = (isArmed) => buttons.forEach((button) => { button.disabled = !isArmed; });
    const armWhenQuiet = () => {
        clearTimeout(timer);
        timer = setTimeout(() => arm(true), ARMING_MILLISECONDS);
    };
    arm(false);
    armWhenQuiet();
    dialog.onpointerdown = armWhenQuiet;
    dialog.returnValue = '';
    dialog.showModal();
    element('asked').focus();
    return new Promise((resolve) => { dialog.onclose = () => resolve(dialog.returnValue); });
}
