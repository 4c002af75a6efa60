// Keeps the program's /user folder in localStorage. That is written at once, so it also works while the page
// is closing. The games of one site share it, so each key holds the title.

const FOLDER = '/user';
const CHUNK = 8192; // bytes; a call takes only so many arguments

function textOf(bytes) {
    let text = '';
    for (let start = 0; start < bytes.length; start += CHUNK) {
        text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
    }
    return text;
}

export class UserFiles {
    constructor(fileSystem, title) {
        this.fileSystem = fileSystem;
        this.prefix = `scoria/${encodeURIComponent(title)}/`;
        this.stamps = new Map();
        fileSystem.mkdir(FOLDER);
        try {
            for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
                this.restore(key.slice(this.prefix.length), localStorage.getItem(key));
            }
        } catch {
            // The browser forbids storage here. The player is told when there is something to keep.
        }
    }

    restore(name, text) {
        this.fileSystem.writeFile(this.path(name), Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
        this.stamps.set(name, this.stamp(name));
    }

    path(name) { return `${FOLDER}/${name}`; }
    has(name) { return this.fileSystem.analyzePath(this.path(name)).exists; }
    read(name) { return this.fileSystem.readFile(this.path(name)); }

    // The program replaces a file whenever it writes it, which gives it a new number.
    stamp(name) { return this.fileSystem.stat(this.path(name)).ino; }

    // Stores the files that have changed. Returns false if the browser refuses one; its old contents stay.
    keep() {
        let allKept = true;
        for (const name of this.fileSystem.readdir(FOLDER)) {
            if (name.startsWith('.') || this.stamps.get(name) === this.stamp(name)) continue;
            this.stamps.set(name, this.stamp(name));
            try {
                localStorage.setItem(this.prefix + name, textOf(this.read(name)));
            } catch {
                allKept = false;
            }
        }
        return allKept;
    }
}
