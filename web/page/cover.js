// The sheet over the game: its title, the loading bar, the buttons that start it, and messages.
// Whatever comes from the game or the user goes in as text, never as HTML.

const NOTICE_MILLISECONDS = 5000;
const LINK_MILLISECONDS = 30000;

export const element = (id) => document.getElementById(id);

export function showTitle(title) {
    document.title = element('title').textContent = title;
}

export function showMessage(message, detail = '') {
    element('message').textContent = message;
    element('detail').textContent = detail;
}

// Shows the cover with these of its parts.
export function showCover(...parts) {
    for (const id of ['bar', 'join', 'continue', 'start', 'salvage', 'reload', 'files', 'download']) {
        element(id).hidden = !parts.includes(id);
    }
    element('start').textContent = parts.includes('continue') || parts.includes('join') ? 'New game' : 'Click to start';
    element('cover').hidden = false;
    element('choices').querySelector('button:not([hidden])')?.focus({focusVisible: false});
}

let noticeTimer;

// A line over the running game, for a moment. With no text, it goes at once.
export function showNotice(text = '') {
    const notice = element('notice');
    notice.textContent = text;
    notice.hidden = !text;
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => { notice.hidden = true; }, NOTICE_MILLISECONDS);
}

// A sandbox may drop a download, and the page is not told. The browser's own menu still saves a link.
function offerByHand(link) {
    element('by-hand')?.remove();
    Object.assign(link, {id: 'by-hand', textContent: 'No download? Right-click or hold here, and save the link.'});
    (document.querySelector('dialog[open]') ?? document.body).append(link);
    setTimeout(() => link.remove(), LINK_MILLISECONDS);
}

export function offerDownload(name, bytes) {
    const link = Object.assign(document.createElement('a'), {download: name});
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.click();
    if (window !== top) offerByHand(link);
}
