// What a page does for an online game: its link to the relay, the link that invites others, and frames for when the
// browser gives none.
import {showNotice} from './cover.js';
import {RelayLink} from './relay-link.js';

const MARK = '#room=';
const TICK = 1000 / 60; // ms
const LONGEST_FRAME = 500; // ms without one, after which the page counts as unseen

export class Online {
    link = null;
    room = '';
    timer = null;
    seenAt = 0; // when the browser last gave a frame

    // `runUnseenFrame` runs the game, and draws nothing.
    constructor(relayUrl, runUnseenFrame) {
        Object.assign(this, {relayUrl, runUnseenFrame});
    }

    // The room that the page's address names, or ''.
    get invitation() { return location.hash.startsWith(MARK) ? location.hash.slice(MARK.length) : ''; }

    open(url) {
        try {
            this.link = new RelayLink(url);
        } catch {
            return false;
        }
        this.startTimer();
        return true;
    }

    close() {
        this.link?.close();
        this.timer?.terminate();
        this.link = this.timer = null;
    }

    // A hidden tab gets no frames and its timers are slowed, but a worker's are not. The others would wait for it.
    // The worker is asked for one beat at a time, so that beats cannot pile up behind a slow frame.
    startTimer() {
        const script = 'onmessage = ({data}) => setTimeout(() => postMessage(0), data)';
        const timer = this.timer = new Worker(URL.createObjectURL(new Blob([script], {type: 'text/javascript'})));
        timer.onmessage = () => {
            timer.postMessage(TICK);
            if (document.hidden || performance.now() - this.seenAt > LONGEST_FRAME) this.runUnseenFrame();
        };
        timer.postMessage(TICK);
    }

    // The page's address is the invitation, and reloading it leads back into the room.
    showRoom(room) {
        if (room === this.room) return;
        this.room = room;
        history.replaceState(null, '', room ? MARK + room : location.href.split('#')[0]);
    }

    // A browser may refuse the clipboard, as it does to a page that came by plain http.
    async copyInvitation() {
        try {
            await navigator.clipboard.writeText(location.href);
            showNotice('The link is copied.');
        } catch {
            showNotice(`The browser does not allow copying. The link is ${location.href}`);
        }
    }
}
