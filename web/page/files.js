// The program's files, which are arrays of bytes in memory. Those in /user are the items of the game's storage.
import {bytesOf, textOf} from './storage.js';

const USER = '/user/';

export class Files {
    held = new Map(); // from a full path to {bytes, stamp}
    writes = 0;

    constructor(storage) {
        this.storage = storage;
    }

    fullPath(path) {
        const parts = [];
        for (const part of path.split('/')) {
            if (part === '..') parts.pop();
            else if (part && part !== '.') parts.push(part);
        }
        return `/${parts.join('/')}`;
    }

    // A user's file is looked up each time, since another tab may have written it.
    find(path) {
        if (path.startsWith(USER)) {
            const text = this.storage.get(path.slice(USER.length));
            if (text === null) this.forget(path);
            else if (text !== this.held.get(path)?.text) this.hold(path, bytesOf(text), text);
        }
        return this.held.get(this.fullPath(path));
    }

    // A number that changes with each write; 0 if there is no such file.
    stamp(path) { return this.find(path)?.stamp ?? 0; }

    // The full path of a file that differs from this one only in letter case, if there is one.
    respell(path) {
        const wanted = this.fullPath(path).toLowerCase();
        return [...this.held.keys()].find((known) => known.toLowerCase() === wanted);
    }

    // The contents as of the last `stamp`, so that they agree with the size that the program was given.
    read(path) { return this.held.get(this.fullPath(path)).bytes; }
    hold(path, bytes, text) { this.held.set(this.fullPath(path), {bytes, text, stamp: ++this.writes}); }
    forget(path) { this.held.delete(this.fullPath(path)); }

    // Returns false if the browser will not keep the file.
    write(path, bytes) {
        if (path.startsWith(USER)) return this.storage.set(path.slice(USER.length), textOf(bytes));
        this.hold(path, bytes);
        return true;
    }
}
