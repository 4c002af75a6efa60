// The game's one save in the browser. The running game replaces the stored save only if it went on from that save,
// wrote it, or has the player's consent. So neither a new game nor a stale tab can destroy it.
import {element, offerDownload} from './cover.js';
import {Alerts, ask, isAsking} from './prompts.js';
import {bytesOf, textOf} from './storage.js';

const ITEM = 'last.save';
export const STORED_SAVE = `/user/${ITEM}`;
export const RUNNING_SAVE = '/running.save'; // where the program writes, in memory

// Why the running game is not in storage.
const FAILED = 'The game could not be saved.';
const REFUSED = 'This browser will not keep your save: its storage is full or off.';
const CONTESTED = 'Another tab has saved this game, so this tab has not.';

const download = (text) => offerDownload(`${document.title}.save`, bytesOf(text));

export class Autosave {
    alerts = new Alerts();
    replaceable = null; // the text of the stored save that this game may replace
    latest = null; // the text of the running game's last save, stored or not
    askedAbout = null;
    trouble = ''; // one of the reasons above, while it holds

    constructor(program, files, storage) {
        Object.assign(this, {program, files, storage});
        element('rescue').onclick = () => {
            this.save();
            this.download();
        };
    }

    get stored() { return this.storage.get(ITEM); }
    get hasUnstoredGame() { return Boolean(this.trouble && this.latest); }

    download() { download(this.hasUnstoredGame ? this.latest : this.stored); }

    // ---- Before a game starts

    goOnFromStored() { this.replaceable = this.stored; }

    // Resolves to whether a new game may start, or else the game in `opened`, the bytes of a save.
    async mayStart(opened) {
        const {stored} = this;
        const isAllowed = !stored || (opened && textOf(opened) === stored) || 'replace' === await ask({
            text: `${opened ? 'The game in this file' : 'A new game'} will replace your saved game.`,
            keep: 'Cancel',
            replace: 'Replace it',
            downloadLabel: 'Download the saved game first',
            download: () => download(stored),
        });
        if (isAllowed) this.replaceable = stored;
        return isAllowed;
    }

    // ---- While it runs

    // A title screen is not worth the game that was saved before it.
    save() {
        if (!this.program._sc_web_save()) {
            this.trouble = FAILED;
        } else {
            if (!this.program._sc_web_is_at_title()) this.latest = textOf(this.files.read(RUNNING_SAVE));
            this.trouble = this.latest ? this.store() : '';
        }
        this.alerts.set(FAILED, this.trouble === FAILED);
        this.alerts.set(`${REFUSED} You can download it while the game is paused.`, this.trouble === REFUSED);
    }

    // Returns the trouble, if there is any.
    store() {
        const {stored, latest} = this;
        if (stored && latest === this.replaceable) return ''; // nothing has happened here since
        if (stored && stored !== this.replaceable && stored !== latest) return CONTESTED;
        if (!this.storage.set(ITEM, latest)) return REFUSED;
        this.replaceable = latest;
        return '';
    }

    finishFrame(hasMenu) {
        this.alerts.show(hasMenu);
        element('rescue').hidden = !hasMenu || !this.hasUnstoredGame;
        if (this.trouble === CONTESTED && this.askedAbout !== this.latest && !isAsking()) this.settleContest();
    }

    async settleContest() {
        const {stored} = this;
        this.askedAbout = this.latest;
        this.program._sc_web_pause();
        const answer = await ask({
            text: 'Another tab has saved this game in the meantime. Which game do you want to keep?',
            keep: 'The other tab\'s',
            replace: 'This one',
            downloadLabel: 'Download this one',
            download: () => this.download(),
        });
        if (answer === 'keep') location.reload();
        if (answer !== 'replace') return;
        this.replaceable = stored;
        this.trouble = this.store();
    }

    // What to tell a player whose game has stopped.
    outcome() {
        if (this.hasUnstoredGame) return `${this.trouble} Download your game before you reload, or it is lost.`;
        return this.trouble || (this.latest ? 'Your game is saved: reload to go on.' : 'Reload to go on.');
    }
}
