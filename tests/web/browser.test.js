// The trial game in headless Chromium. tools/test-web builds it and runs this.
// Starting a game takes seconds in software, so one game serves several tests in a row.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {gzipSync} from 'node:zlib';
import {address, onDesktop, scratch, SITE, startBrowser, stopBrowser, Visit} from './rig.js';

const GAME = join(SITE, 'web-trial');
const TITLE = '"Trial" </title><script>window.injected = 1</script> & \'é\'';
const RESUME = [160, 75]; // where the pause menu's first button is, on a small page

const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
const isStill = ({move}) => move[0] === 0 && move[1] === 0;

before(startBrowser);
after(stopBrowser);

function gzippedSize() {
    const code = readdirSync(GAME).filter((name) => /\.(js|wasm)$/.test(name));
    assert.ok(code.includes('game.wasm'));
    return code.reduce((sum, name) => sum + gzipSync(readFileSync(join(GAME, name)), {level: 9}).length, 0);
}

test('the program and its scripts stay under 420 KB gzipped', (t) => {
    t.diagnostic(`${gzippedSize()} bytes`);
    assert.ok(gzippedSize() < 420000);
});

test.todo('they come down to the goal of 350 KB');

test('the zip has the whole folder, with index.html at its root', () => {
    const listed = execFileSync('cmake', ['-E', 'tar', 'tf', `${GAME}.zip`], {encoding: 'utf8'}).trim().split('\n');
    assert.ok(listed.includes('index.html'));
    assert.deepEqual(listed.sort(), readdirSync(GAME).sort());
});

test('a title stays text, in the page and in the list of games', async (t) => {
    const visit = await Visit.create(t, {viewport: {width: 800, height: 450}}), {page} = visit;
    await page.goto(address(''));
    await page.getByRole('link', {name: TITLE, exact: true}).waitFor();
    await visit.screenshot('gallery');
    assert.equal(await page.evaluate(() => window.injected), undefined);
    await visit.load();
    await visit.screenshot('cover');
    assert.equal(await page.title(), TITLE);
    assert.equal(await page.textContent('h1'), TITLE);
    assert.equal(await page.evaluate(() => window.injected), undefined);
});

test('what is missing or damaged gets a message', async (t) => {
    const pack = readFileSync(join(GAME, 'game.pack'));
    const cases = [
        ['game.pack', {status: 404}, /missing.*game\.pack.*404/s],
        ['game.pack', {body: pack.map((byte, i) => i === 5000 ? byte ^ 1 : byte)}, /damaged.*checksum/s],
        ['game.pack', {body: pack.subarray(0, 5000)}, /damaged.*cut short/s],
        ['game.pack', {body: '<html>Not here</html>'}, /damaged.*not a Scoria pack/s],
        ['game.wasm', {body: 'nonsense'}, /missing or damaged/],
    ];
    const visit = await Visit.create(t, {viewport: {width: 800, height: 450}}), {page} = visit;
    for (const [file, answer, expected] of cases) {
        await page.route(address(`web-trial/${file}`), (route) => route.fulfill(answer), {times: 1});
        await visit.load();
        assert.match(await page.innerText('#cover'), expected);
        assert.ok(await page.isHidden('#start'));
    }
    await page.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
    await visit.load();
    await visit.screenshot('no-webgl');
    assert.match(await visit.message(), /needs WebGL2/);
});

// Counts sound cards and the sounds started on them, gives the keyboard a French layout, and adds a pad.
function fitDevices() {
    window.heard = {contexts: [], started: 0};
    window.AudioContext = class extends AudioContext {
        constructor(options) {
            super(options);
            heard.contexts.push(this);
        }

        createBufferSource() {
            heard.started++;
            return super.createBufferSource();
        }
    };
    navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]);
    navigator.getGamepads = () => [window.pad ?? null];
}

test('keyboard, mouse and pad', async (t) => {
    const visit = await Visit.create(t), {page} = visit;
    const moveMouse = (movementX, movementY) => page.dispatchEvent('#screen', 'pointermove',
        {pointerType: 'mouse', movementX, movementY});
    await page.addInitScript(fitDevices);

    await t.test('nothing sounds before the first click, and music does after it', async () => {
        await visit.load();
        assert.deepEqual(await page.evaluate(() => heard), {contexts: [], started: 0});
        await page.click('#start');
        await visit.until(({tick}) => tick > 20);
        assert.deepEqual(await page.evaluate(() => heard.contexts.map((it) => it.state)), ['running']);
        await page.waitForTimeout(1000); // the opening sounds are over
        const started = await page.evaluate(() => heard.started);
        await visit.waitFor(async () => await page.evaluate(() => heard.started) > started);
    });

    await t.test('a key walks the player, and the picture follows', async () => {
        const start = visit.now, first = await visit.screenshot('start');
        await page.keyboard.down('w');
        await visit.until(({feet}) => distance(feet, start.feet) > 2);
        await page.keyboard.up('w');
        await visit.until(isStill);
        const {brightness, difference} = await visit.compare(first, await visit.screenshot('walked'));
        assert.ok(brightness > 30 && difference > 5, `${brightness}, ${difference}`);
    });

    await t.test('the French key in the place of W is shown as Z and walks, until the focus is lost', async () => {
        await page.dispatchEvent('body', 'keydown', {code: 'KeyW', key: 'z'});
        assert.equal((await visit.until(({move}) => move[1] === 1)).forward, 'Z');
        await page.evaluate(() => dispatchEvent(new Event('blur')));
        await visit.until(isStill);
    });

    await t.test('the locked mouse turns the view and fires', async () => {
        if (!await visit.isLocked()) await page.mouse.click(160, 100); // the first click may have grown too old
        await visit.waitFor(() => visit.isLocked());
        const start = await visit.frames(2);
        await moveMouse(0, 100);
        await visit.until(({pitch}) => Math.abs(pitch - (start.pitch - 10)) < 0.01);
        await page.mouse.down();
        await page.mouse.up();
        await visit.until(({shots}) => shots === start.shots + 1);
    });

    await t.test('losing the lock pauses; a refused click leaves the view still, and a later one locks', async () => {
        await page.evaluate(() => {
            document.exitPointerLock();
            const screen = document.getElementById('screen');
            screen.requestPointerLock = () => {
                delete screen.requestPointerLock;
                window.wasRefused = true;
                setTimeout(() => document.dispatchEvent(new Event('pointerlockerror')));
            };
        });
        await visit.waitFor(() => visit.isPaused());
        await visit.screenshot('paused');
        const {yaw, pitch, shots} = visit.now;
        await page.mouse.click(...RESUME);
        await page.waitForFunction(() => window.wasRefused);
        await moveMouse(50, 50);
        await visit.waitFor(() => visit.isPaused());
        assert.deepEqual([visit.now.yaw, visit.now.pitch, await visit.isLocked()], [yaw, pitch, false]);
        await page.mouse.click(...RESUME);
        await visit.waitFor(() => visit.isLocked());
        assert.ok(!await visit.isPaused());
        assert.equal(visit.now.shots, shots);
    });

    await t.test('a pad stops the player when unplugged at full tilt, and works on its return', async () => {
        const plugIn = () => { window.pad = {index: 0, connected: true, axes: [-1, 0, 0, 0], buttons: []}; };
        for (let time = 0; time < 2; time++) {
            await page.evaluate(plugIn);
            await visit.until(({move}) => move[0] === -1);
            await page.evaluate(() => { window.pad = null; });
            await visit.until(isStill);
        }
    });

    await t.test('after a long gap between frames, at most 5 ticks catch up', async () => {
        visit.reports = [];
        await visit.frames(1);
        await page.evaluate(() => {
            const now = performance.now.bind(performance);
            performance.now = () => now() + 120000;
        });
        await visit.frames(3);
        visit.reports.slice(1).forEach(({tick}, i) => assert.ok(tick - visit.reports[i].tick <= 5));
    });

    await t.test('the save, the progress and the settings are there after a reload', async () => {
        await visit.press('Space');
        await visit.until(({jumps}) => jumps === 1);
        await visit.press('Escape', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'); // inverts up and down
        const left = visit.now;
        await visit.start('#continue');
        const [first] = visit.reports;
        assert.deepEqual([first.tick, first.feet, first.jumps], [left.tick, left.feet, 1]);
        await page.evaluate(() => { window.pad = {index: 0, connected: true, axes: [0, 0, 0, 1], buttons: []}; });
        await visit.until(({pitch}) => pitch > left.pitch + 5);
    });

    await t.test('a lost context is told of, and a new game keeps the progress', async () => {
        await page.evaluate(() => {
            document.getElementById('screen').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
        });
        await page.locator('#reload').waitFor();
        assert.match(await visit.message(), /graphics.*saved/);
        await visit.start();
        assert.deepEqual([visit.reports[0].tick, visit.reports[0].jumps], [0, 1]);
    });
    assert.deepEqual(visit.faults, []);
});

test('touch, and pixel ratios', async (t) => {
    const [width, height] = [480, 270];
    const visit = await Visit.create(t, {hasTouch: true, viewport: {width, height}}), {page} = visit;
    const devTools = await page.context().newCDPSession(page);
    const touch = (type, ...points) => devTools.send('Input.dispatchTouchEvent',
        {type, touchPoints: points.map(([x, y], id) => ({x, y, id}))});
    await visit.start('#start', 'tap');

    await t.test('one finger walks by the stick while another turns the view', async () => {
        await page.locator('#stick').waitFor();
        const box = await page.locator('#stick').boundingBox(), {yaw} = visit.now;
        const top = [box.x + box.width / 2, box.y + 5];
        await touch('touchStart', top, [220, 60]);
        await touch('touchMove', top, [260, 60]);
        await visit.until((now) => now.move[1] > 0.99 && now.yaw !== yaw);
        await visit.screenshot('touch');
        await touch('touchEnd');
        assert.equal((await visit.until(isStill)).shots, 0);
    });

    await t.test('each action has a button', async () => {
        await page.getByRole('button', {name: 'jump'}).tap();
        await visit.until(({jumps}) => jumps === 1);
        await page.getByRole('button', {name: 'view'}).tap();
        await visit.frames(12); // the jump is over, and the camera at rest
    });

    await t.test('at any ratio the picture has the screen\'s pixels, and a tap lands within one', async () => {
        for (const [i, ratio] of [2, 1.25, 0.75].entries()) {
            await devTools.send('Emulation.setDeviceMetricsOverride',
                {width, height, deviceScaleFactor: ratio, mobile: false});
            await visit.until(({size}) => distance(size, [width * ratio, height * ratio]) < 1);
            const [x, y] = [200 + 13 * i, 50 + 7 * i];
            await touch('touchStart', [x, y]);
            await touch('touchEnd');
            await visit.until(({shots, pointer}) => shots === i + 1 && distance(pointer, [x * ratio, y * ratio]) < 1);
        }
    });

    await t.test('the pause button opens the menu, a tap closes it, and the page can fill the screen', async () => {
        await page.tap('#pause');
        await visit.waitFor(() => visit.isPaused());
        await visit.screenshot('touch-paused');
        await page.touchscreen.tap(...RESUME);
        await visit.waitFor(async () => !await visit.isPaused());
        await page.tap('#fullscreen');
        await page.waitForFunction(() => document.fullscreenElement);
    });
    assert.deepEqual(visit.faults, []);
});

test('the desktop and the browser share recordings and saves', async (t) => {
    const visit = await Visit.create(t), {page} = visit;
    const script = Array.from({length: 40}, (_, i) =>
        JSON.stringify({tick: 1 + 30 * i, move: [Math.sin(i), 1], yaw: i * 47 % 360, jump: i % 3 === 0}));
    writeFileSync(scratch('walk.jsonl'), script.join('\n'));
    const feetAt = (line) => JSON.parse(line).entities.Player.transform.position;
    const trace = onDesktop('sim', '--input', scratch('walk.jsonl'), '--ticks', '1200', '--watch', 'Player',
        '--record', scratch('walk.recording'), '--save', scratch('desktop.save'));
    await visit.load();

    await t.test('a recording from the desktop verifies', async () => {
        await page.setInputFiles('#chooser', scratch('walk.recording'));
        assert.equal(await page.locator('#message:visible').innerText(),
            'walk.recording plays as recorded, for all 1200 ticks.');
    });

    await t.test('a file that is no save is refused', async () => {
        await page.setInputFiles('#chooser', scratch('walk.jsonl'));
        await page.getByText('not a Scoria save').waitFor();
    });

    await t.test('a save from the desktop loads', async () => {
        await page.setInputFiles('#chooser', scratch('desktop.save'));
        await visit.until(({tick}) => tick > 1210);
        assert.equal(visit.reports[0].tick, 1200);
        assert.deepEqual(visit.reports[0].feet.map(Math.fround), feetAt(trace.at(-1)).map(Math.fround));
    });

    await t.test('a save from the browser goes on, on the desktop, as if it had never left', async () => {
        await visit.press('Escape');
        const ticks = String(visit.now.tick + 60);
        await visit.load();
        const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
        await download.saveAs(scratch('browser.save'));

        // In the browser nobody touched the keys, so the player stood still from tick 1201 on.
        writeFileSync(scratch('rest.jsonl'), '{"tick": 1201, "move": [0, 0], "jump": false}');
        const goOn = (save) => onDesktop('sim', '--load', scratch(save), '--input', scratch('rest.jsonl'),
            '--ticks', ticks, '--watch', '*');
        const fromBrowser = goOn('browser.save');
        assert.equal(fromBrowser.length, 60);
        assert.deepEqual(JSON.parse(fromBrowser.at(-1)).entities, JSON.parse(goOn('desktop.save').at(-1)).entities);
    });
    assert.deepEqual(visit.faults, []);
});
