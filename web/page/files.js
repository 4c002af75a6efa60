// The program's files, which are arrays of bytes in memory. Those in /user are also kept in localStorage. That is
// written at once, so it works while the page is closing. The games of one site share it, so each key holds the title.

const USER = '/user/';
const CHUNK = 8192; // bytes; a call takes only so many arguments

function textOf(bytes) {
    let text = '';
    for (let start = 0; start < bytes.length; start += CHUNK) {
        text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
    }
    return text;
}

const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

export class Files {
    held = new Map(); // from a full path to {bytes, stamp}
    writes = 0;

    // `onRefusal` is called when the browser will not keep a file. What it had kept before stays.
    constructor(title, onRefusal) {
        this.prefix = `scoria/${encodeURIComponent(title)}/`;
        this.onRefusal = onRefusal;
        try {
            for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
                this.hold(USER + key.slice(this.prefix.length), bytesOf(localStorage.getItem(key)));
            }
        } catch {
            // The browser forbids storage here. The player is told when there is something to keep.
        }
    }

    fullPath(path) {
        const parts = [];
        for (const part of path.split('/')) {
            if (part === '..') parts.pop();
            else if (part && part !== '.') parts.push(part);
        }
        return `/${parts.join('/')}`;
    }

    // A number that changes with each write; 0 if there is no such file.
    stamp(path) { return this.held.get(this.fullPath(path))?.stamp ?? 0; }

    read(path) { return this.held.get(this.fullPath(path)).bytes; }
    hold(path, bytes) { this.held.set(this.fullPath(path), {bytes, stamp: ++this.writes}); }
    forget(path) { this.held.delete(this.fullPath(path)); }

    write(path, bytes) {
        this.hold(path, bytes);
        try {
            if (path.startsWith(USER)) localStorage.setItem(this.prefix + path.slice(USER.length), textOf(bytes));
        } catch {
            this.onRefusal();
        }
    }
}
