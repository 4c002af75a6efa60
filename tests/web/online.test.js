// Chromium and the desktop program play through a real relay on loopback, in real time.
//
// SCORIA_WINE=1 has the Windows program play too, once `cmake --build build --target web-trial-windows` has made it.
// SCORIA_PICTURES=1 leaves a screenshot of each menu.
import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {startLocalRelay} from '../../relay/tests/machine.js';
import {ROOT, SITE, Visit, distance, scratch, startBrowserWith, stopBrowser} from './rig.js';

const GAME = 'web-trial';
const LINUX = [join(ROOT, 'build', GAME)], WINDOWS = ['wine', join(ROOT, 'build', 'windows', GAME, `${GAME}.exe`)];
const FOR_EVER = 20000; // ticks
const MENU_SETTLING = 30; // frames, after which a menu that has just opened takes a key

let relay;

before(async () => {
    relay = await startLocalRelay();
    await startBrowserWith(['--allow-loopback-in-peer-connection', '--disable-features=WebRtcHideLocalIpsWithMdns']);
});

after(async () => {
    await stopBrowser();
    relay.stop();
});

// Runs `sim` with a player who walks and jumps for two seconds, and then stands.
function desktop(t, [program, ...before], name, ...options) {
    const script = scratch(`${name}.jsonl`), turn = 37 * name.length;
    const lines = Array.from({length: 12}, (_, i) => ({tick: 1 + 10 * i, move: [0, 1], yaw: turn + 50 * i, jump: i % 3 === 0}));
    writeFileSync(script, [...lines, {tick: 121, move: [0, 0]}].map((line) => JSON.stringify(line) + '\n').join(''));
    const child = spawn(program, [...before, 'sim', '--relay', relay.url, '--name', name, '--input', script, ...options]);
    t.after(() => child.kill());
    const run = {errors: '', hashes: new Map(), tick: 0, status: once(child, 'close').then(([status]) => status)};
    let rest = '';
    child.stderr.on('data', (text) => { run.errors += text; });
    child.stdout.on('data', (text) => {
        const whole = (rest + text).split('\n');
        rest = whole.pop();
        for (const {tick, hash} of whole.map((line) => JSON.parse(line))) run.hashes.set(run.tick = tick, hash);
    });
    return run;
}

async function openPage(t, fragment, options = {}) {
    const size = process.env.SCORIA_PICTURES ? {viewport: {width: 640, height: 360}} : {};
    const visit = await Visit.create(t, GAME, {inRealTime: true, ...size, ...options});
    const game = JSON.parse(readFileSync(join(SITE, GAME, 'game.json')));
    await visit.page.route('**/game.json', (route) => route.fulfill({json: {...game, relay: relay.url}}));
    await visit.load(fragment);
    return visit;
}

async function press(visit, ...keys) {
    for (const key of keys) {
        await visit.frames(MENU_SETTLING);
        await visit.page.keyboard.press(key);
        await visit.frames(3);
    }
}

async function picture({page}, name) {
    if (!process.env.SCORIA_PICTURES) return;
    await page.evaluate(async () => {
        window.isWatched = true;
        for (let i = 0; i < 2; i++) await window.runFrame(0, true);
        window.isHidden = true;
    });
    await page.screenshot({path: scratch(`online-${name}.png`)});
    await page.evaluate(() => { window.isWatched = window.isHidden = false; });
}

const members = (code) => relay.rooms.rooms.get(code.replaceAll('-', ''))?.members ?? [];

// A page shows predictions, which come true once every player stands still.
function endOnOneHash(visit, ...runs) {
    const since = visit.now.tick;
    return visit.waitFor(() => visit.reports.some(({tick, hash}) =>
        tick > since && runs.every((run) => run.hashes.get(tick) === hash)), 'one hash');
}

// The key is pressed again and again, since the lobby takes a press that comes as it closes.
async function walk(visit) {
    const {feet} = visit.now;
    await visit.waitFor(async () => {
        await visit.page.keyboard.press('w', {delay: 200});
        return distance(visit.now.feet, feet) > 0.5;
    });
}

test('a page joins by a link, and the game goes on when the host has left', async (t) => {
    const others = process.env.SCORIA_WINE ? [LINUX, WINDOWS] : [LINUX];
    const visit = await openPage(t, '');
    const host = desktop(t, LINUX, 'Host', '--players', `${others.length + 2}`, '--ticks', '240');
    await visit.waitFor(() => /--room/.test(host.errors));
    const code = /--room (\S+)/.exec(host.errors)[1];
    const guests = others.map((program, i) =>
        desktop(t, program, `Guest ${i}`, '--room', code, '--seat', `${i + 3}`, '--ticks', `${FOR_EVER}`));
    await visit.waitFor(() => members(code).length === 1 + guests.length);

    await visit.page.evaluate((room) => { location.hash = `room=${room}`; }, code);
    await visit.page.locator('#join').waitFor();
    await picture(visit, 'invitation');
    await visit.page.click('#join');
    await visit.waitFor(() => visit.now?.player === 2 && host.tick > 0);
    await walk(visit);
    assert.equal(await host.status, 0, host.errors);
    for (const guest of guests) assert.equal(guest.hashes.get(200), host.hashes.get(200));

    await visit.waitFor(() => guests.every(({tick}) => tick > 270) && visit.now.tick > 270);
    await walk(visit);
    await endOnOneHash(visit, ...guests);
    assert.ok(members(code).at(-1).route.usesChannel);
    for (const {errors} of [host, ...guests]) assert.doesNotMatch(errors, /diverged/);
});

test('after a wrong code, a page with no WebRTC hosts, also while hidden and after its connection has broken', async (t) => {
    const visit = await openPage(t, '#room=0000-0000-0000', {permissions: ['clipboard-read', 'clipboard-write']}), {page} = visit;
    const openedAt = relay.rooms.clock();
    await page.evaluate(() => { delete window.RTCPeerConnection; });
    await page.click('#join');
    await visit.begin();
    await visit.waitFor(() => [...relay.rooms.networks.values()].some(({entries}) => entries.time > openedAt) &&
        page.workers().length === 0); // it was refused, and the timer of an online game has stopped
    await picture(visit, 'refused');
    await press(visit, 'Escape', 'Escape', 'Escape');
    await picture(visit, 'pause');
    await press(visit, 'ArrowRight', 'Enter', 'Enter');
    await page.locator('#typing').fill('<b>Zoë</b> %s');
    await press(visit, 'Enter', 'ArrowDown');
    await picture(visit, 'ways');
    await press(visit, 'Enter');
    await visit.waitFor(() => /#room=(?!0000-0000-0000)/.test(page.url()));
    const code = page.url().split('#room=')[1];

    const guest = desktop(t, LINUX, 'Guest', '--room', page.url(), '--ticks', `${FOR_EVER}`);
    await visit.waitFor(() => members(code).length === 2);
    await press(visit, 'ArrowDown', 'Enter');
    await visit.waitFor(async () => await page.evaluate(() => navigator.clipboard.readText()) === page.url());
    await picture(visit, 'lobby');
    assert.equal(guest.tick, 0);
    await press(visit, 'ArrowUp', 'Enter');
    await visit.waitFor(() => guest.tick > 0);

    await page.evaluate(() => { window.isHidden = true; });
    members(code)[0].route.socket.terminate();
    const {tick} = guest;
    await visit.waitFor(() => guest.tick > tick + 120);
    await page.evaluate(() => { window.isHidden = false; });
    await endOnOneHash(visit, guest);
    assert.equal(members(code)[0].number, 1);

    await page.close();
    const last = guest.tick;
    await visit.waitFor(() => guest.tick > last + 30);
    assert.doesNotMatch(guest.errors, /diverged/);
});
