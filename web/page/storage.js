// One game's part of localStorage. That is written at once, so it works while the page is closing. Every tab and every
// game of a site shares it, so nothing is cached here, and each key holds the game's id.

const CHUNK = 8192; // bytes; a call takes only so many arguments

// localStorage holds only text, so each byte becomes one character.
export function textOf(bytes) {
    let text = '';
    for (let start = 0; start < bytes.length; start += CHUNK) {
        text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
    }
    return text;
}

export const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

const keyOf = (game, name) => `scoria/${encodeURIComponent(game)}/${name}`;

export class GameStorage {
    constructor({id, title}) {
        Object.assign(this, {id, title});
    }

    // Returns null if there is no such item. Until the game has stored its own, it gets what was stored under its
    // title. That is never changed, since another game may have the same title.
    get(name) {
        try {
            return localStorage.getItem(keyOf(this.id, name)) ?? localStorage.getItem(keyOf(this.title, name));
        } catch {
            return null; // the browser forbids storage here, and the player is told when there is something to keep
        }
    }

    // Returns false if storage is full or off. What was stored before then stays.
    set(name, text) {
        try {
            localStorage.setItem(keyOf(this.id, name), text);
            return true;
        } catch {
            return false;
        }
    }
}
