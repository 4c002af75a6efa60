// What the page keeps for a player: the save, progress and settings, across tabs, releases, damage and full storage.
// Starting a game takes seconds in software, so one serves several tests in a row.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {onDesktop, ROOT, scratch, SETTLING, SITE, startBrowser, stopBrowser, Visit} from './rig.js';

const GAME = 'web-trial';
const AUTOSAVE = 11000; // ms; a frame this long is followed by an autosave
const SIZES = {desktop: {width: 1280, height: 720}, phone: {width: 390, height: 844}, wide: {width: 844, height: 390}};

before(startBrowser);
after(stopBrowser);

const {id, title} = JSON.parse(readFileSync(join(SITE, GAME, 'game.json')));
const keyOf = (name, game = id) => `scoria/${encodeURIComponent(game)}/${name}`;
const item = (visit, name, game) => visit.page.evaluate((key) => localStorage.getItem(key), keyOf(name, game));
const json = async (visit, name) => JSON.parse(await item(visit, name));
const store = (visit, name, text, game) =>
    visit.page.evaluate(([key, value]) => localStorage.setItem(key, value), [keyOf(name, game), text]);
const leave = (visit) => visit.page.evaluate(() => dispatchEvent(new Event('pagehide')));

// The desktop program is the witness of which tick a save holds.
function tickOf(path) {
    return JSON.parse(onDesktop(GAME, 'sim', '--load', path, '--ticks', '2000')[0]).tick - 1;
}

async function downloadedTick(visit, button) {
    const [download] = await Promise.all([visit.page.waitForEvent('download'), visit.page.click(button)]);
    await download.saveAs(scratch('downloaded.save'));
    return tickOf(scratch('downloaded.save'));
}

async function jump(visit) {
    const {jumps} = visit.now;
    await visit.page.keyboard.press('Space');
    await visit.until((now) => now.jumps === jumps + 1);
}

// Takes a screenshot at each size, where every button that shows must lie within the page.
async function picture(visit, name) {
    const {page} = visit, usual = page.viewportSize();
    for (const [device, size] of Object.entries(SIZES)) {
        await page.setViewportSize(size);
        await visit.screenshot(`${name}-${device}`);
        for (const button of await page.locator('button:visible').all()) {
            const {x, y, width, height} = await button.boundingBox();
            assert.ok(x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height, `${name}, ${device}`);
        }
    }
    await page.setViewportSize(usual);
}

// Fills the site's real quota, as other games on the same origin may.
function fillStorage() {
    let filler = '';
    for (let size = 1 << 23; size >= 1; size >>= 1) {
        try {
            localStorage.setItem('filler', filler + 'x'.repeat(size));
            filler += 'x'.repeat(size);
        } catch {
            // That was too much, so half as much is tried next.
        }
    }
}

test('a save is replaced only with the player\'s consent', async (t) => {
    const old = await Visit.create(t, GAME, {viewport: {width: 480, height: 270}}), fresh = await old.newTab();
    const {page} = fresh;
    await fresh.load();
    await old.start();
    await jump(old);
    await old.press('Escape');
    const saved = await item(old, 'last.save'), savedTick = old.now.tick;

    await t.test('"Click to start" in a tab from before the save asks, and can download the save', async () => {
        await page.getByRole('button', {name: 'Click to start'}).dblclick();
        await page.locator('#keep:enabled').waitFor();
        await picture(fresh, 'replace-save');
        assert.equal(await downloadedTick(fresh, '#copy'), savedTick);
        await page.click('#keep');
        await page.locator('#continue').waitFor();
        assert.equal(await item(fresh, 'last.save'), saved);
    });

    await t.test('opening an older save asks, and Esc declines', async () => {
        onDesktop(GAME, 'sim', '--ticks', '2', '--save', scratch('older.save'));
        await page.setInputFiles('#chooser', scratch('older.save'));
        await page.getByText('The game in this file will replace').waitFor();
        await page.keyboard.press('Escape');
        await page.locator('#question').waitFor({state: 'hidden'});
        assert.ok(await page.isVisible('#cover'));
        assert.equal(await item(fresh, 'last.save'), saved);
    });

    await t.test('Continue waits, paused', async () => {
        await page.click('#continue');
        await fresh.begin();
        assert.equal((await fresh.frames(SETTLING)).tick, savedTick);
        await fresh.press('Escape');
        assert.ok(fresh.now.tick > savedTick);
    });

    await t.test('an old paused tab takes back no save, progress or setting', async () => {
        await jump(fresh);
        await jump(fresh);
        await fresh.press('Escape', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'); // inverts up and down
        const newer = await item(fresh, 'last.save');
        assert.notEqual(newer, saved);
        await old.press('ArrowDown', 'ArrowLeft'); // lowers the volume
        await old.frames(1, AUTOSAVE);
        await leave(old);
        assert.equal(await item(old, 'last.save'), newer);
        assert.ok(await old.page.isHidden('#question'));
        const {settings} = await json(old, 'settings.json');
        assert.deepEqual([settings.invert_y, settings.volume], [true, 0.95]);

        await old.press('Escape');
        await jump(old);
        assert.deepEqual([old.now.jumps, (await json(old, 'progress.json')).progress.jumps], [2, 3]);
        await leave(old);
        assert.equal(await item(old, 'last.save'), newer);
    });

    await t.test('a stale tab that plays on is paused, and asks which game to keep', async () => {
        const newer = await item(old, 'last.save');
        await old.frames(1, AUTOSAVE);
        await old.page.locator('#keep:enabled').waitFor();
        await old.page.keyboard.press('Space'); // meant as a jump
        assert.ok(await old.isPaused() && await old.page.isVisible('#question'));
        await picture(old, 'two-tabs');
        assert.equal(await item(old, 'last.save'), newer);
        await old.page.click('#replace');
        await old.waitFor(async () => await item(old, 'last.save') !== newer);
    });

    await t.test('a title screen replaces no save', async () => {
        const kept = await item(old, 'last.save');
        await old.press('Escape', 't');
        await old.frames(1, AUTOSAVE);
        await leave(old);
        assert.equal(await item(old, 'last.save'), kept);
    });
});

test('what was stored under the title is carried over, and a damaged file is set aside', async (t) => {
    const visit = await Visit.create(t, GAME, {viewport: {width: 480, height: 270}}), {page} = visit;
    const progress = readFileSync(join(ROOT, 'tests/formats/1/progress.json'), 'latin1');
    onDesktop(GAME, 'sim', '--ticks', '30', '--save', scratch('titled.save'));
    await visit.load();
    await store(visit, 'last.save', readFileSync(scratch('titled.save'), 'latin1'), title);
    await store(visit, 'progress.json', progress, title);
    await store(visit, 'settings.json', '{"format": 1, "sett', title);
    await store(visit, 'progress.json', '{"format": 1, "progress": {"jumps": 40}}', 'another game');
    await visit.start('#continue');

    await t.test('the player is told of the damage, and new settings are kept', async () => {
        assert.match(await page.innerText('#alert'), /settings file was damaged/);
        await visit.frames(SETTLING);
        await picture(visit, 'damaged');
        await page.click('#dismiss');
        assert.equal(await item(visit, 'settings.json.damaged'), '{"format": 1, "sett');
        await visit.press('ArrowDown', 'ArrowLeft');
        assert.equal((await json(visit, 'settings.json')).settings.volume, 0.95);
        assert.ok(await page.isHidden('#alerts'));
    });

    await t.test('the Fullscreen switch follows the browser', async () => {
        const isFullscreen = () => page.evaluate(() => document.fullscreenElement !== null);
        const settles = (on) => visit.waitFor(async () => {
            await visit.frames(1);
            return await isFullscreen() === on && (await json(visit, 'settings.json')).settings.fullscreen === on;
        });
        await visit.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
        await settles(true);
        await page.evaluate(() => document.exitFullscreen());
        await settles(false);
        await visit.press('Enter'); // one press is enough to go back
        await settles(true);
    });

    await t.test('the save and the progress go on under the id, and the old items stay', async () => {
        assert.equal(visit.now.tick, 30);
        await visit.press('Escape');
        await jump(visit);
        const stored = (await json(visit, 'progress.json')).progress;
        assert.deepEqual(stored, {...JSON.parse(progress).progress, jumps: 1});
        assert.equal(await item(visit, 'progress.json', title), progress);
    });
});

test('function keys, an opened save, and full storage', async (t) => {
    const visit = await Visit.create(t, GAME, {viewport: {width: 480, height: 270}}), {page} = visit;
    const bindings = [{action: 'jump', inputs: 'Space, F5, F8'}];
    await visit.load();
    await store(visit, 'settings.json', JSON.stringify({format: 1, bindings}));
    onDesktop(GAME, 'sim', '--input', join(ROOT, 'tests/web/game/jump.jsonl'), '--ticks', '90', '--save', scratch('won.save'));
    await page.evaluate(fillStorage);
    await page.setInputFiles('#chooser', scratch('won.save'));
    await visit.begin();

    await t.test('with storage full, a notice says so until it is dismissed', async () => {
        assert.match(await page.innerText('#alert'), /progress could not be stored.*will not keep your save/s);
        await visit.frames(SETTLING);
        await picture(visit, 'storage-full');
        await page.click('#dismiss');
        await visit.frames(2, AUTOSAVE);
        assert.ok(await page.isHidden('#alerts'));
    });

    await t.test('the game can be downloaded, and goes on', async () => {
        await visit.press('Escape', 'Escape');
        assert.ok(visit.now.tick > 90);
        assert.equal(await downloadedTick(visit, '#rescue'), visit.now.tick);
        await visit.press('Escape');
        assert.ok(!await visit.isPaused());
    });

    await t.test('once there is room, leaving stores the save and the progress that came with it', async () => {
        assert.equal(await item(visit, 'progress.json'), null);
        await page.evaluate(() => localStorage.removeItem('filler'));
        await leave(visit);
        assert.equal((await json(visit, 'progress.json')).progress.jumps, 1);
        assert.ok(await item(visit, 'last.save'));
    });

    await t.test('F1 to F10 do nothing unless they are bound, and a bound F5 does not reload', async () => {
        const {tick} = visit.now;
        for (const key of ['F1', 'F2', 'F9', 'F10']) await page.keyboard.press(key);
        assert.ok(!await visit.isPaused() && visit.now.tick > tick);
        await visit.press('F8');
        assert.ok(visit.now.jumps === 2 && !await visit.isPaused());
        const reachesBrowser = (code) => page.evaluate((key) =>
            dispatchEvent(new KeyboardEvent('keydown', {code: key, key, cancelable: true})), code);
        assert.deepEqual([await reachesBrowser('F5'), await reachesBrowser('F12')], [false, true]);
        await visit.until(({jumps}) => jumps === 3);
    });

    await t.test('after a lost context the page admits that the game is not saved, and offers it', async () => {
        await page.evaluate((key) => localStorage.removeItem(key), keyOf('last.save'));
        await page.evaluate(fillStorage);
        await page.evaluate(() => {
            document.getElementById('screen').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
        });
        await page.locator('#reload').waitFor();
        assert.match(await visit.message(), /graphics.*will not keep your save/);
        assert.doesNotMatch(await visit.message(), /is saved/);
        await picture(visit, 'lost-context');
        assert.equal(await downloadedTick(visit, '#salvage'), visit.now.tick);
    });
});

test('a new game leaves the save alone for as long as its title shows', async (t) => {
    const visit = await Visit.create(t, 'puzzler'), {page} = visit;
    const save = () => page.evaluate(() => localStorage.getItem('scoria/scoria-ember-tomb/last.save'));
    await visit.load();
    await page.evaluate(() => localStorage.setItem('scoria/scoria-ember-tomb/last.save', 'the old save'));
    await page.click('#start');
    await page.click('#replace');
    await visit.begin();
    await visit.frames(SETTLING, AUTOSAVE);
    await leave(visit);
    assert.equal(await save(), 'the old save');
    await visit.press('Enter');
    await leave(visit);
    assert.match(await save(), /^Scoria/);
});
