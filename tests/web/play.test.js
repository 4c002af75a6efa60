// The trial game at play: devices, sound, saves and failures. Starting a game takes seconds in software, so one
// serves several tests in a row.
import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {after, before, test} from 'node:test';
import {address, distance, onDesktop, scratch, SETTLING, startBrowser, stopBrowser, Visit} from './rig.js';

const GAME = 'web-trial';
const RESUME = [160, 75]; // where the pause menu's first button is, on a small page
const [MUSIC, HUM] = [400, 1000]; // Hz

const isStill = ({move}) => move[0] === 0 && move[1] === 0;

before(startBrowser);
after(stopBrowser);

// Puts an ear on each loudspeaker, gives the keyboard a French layout, and adds a pad.
function fitDevices() {
    window.soundCards = [];
    window.AudioContext = class extends AudioContext {
        constructor() {
            super();
            soundCards.push(this);
            const splitter = new ChannelSplitterNode(this, {numberOfOutputs: 2});
            this.ears = [0, 1].map((side) =>
                splitter.connect(new AnalyserNode(this, {smoothingTimeConstant: 0}), side));
            Object.defineProperty(this, 'destination', {value: splitter});
        }
    };
    window.decibelsAt = (pitch) => soundCards[0].ears.map((ear) => {
        const spectrum = new Float32Array(ear.frequencyBinCount);
        ear.getFloatFrequencyData(spectrum);
        return spectrum[Math.round(pitch * ear.fftSize / ear.context.sampleRate)];
    });
    navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]);
    navigator.getGamepads = () => [window.pad ?? null];
}

function setHidden(hidden) {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}

test('sound, keyboard, mouse and pad', async (t) => {
    const visit = await Visit.create(t, GAME), {page} = visit;
    const moveMouse = (movementX, movementY) => page.dispatchEvent('#screen', 'pointermove',
        {pointerType: 'mouse', movementX, movementY});
    const soundIs = (state) => visit.waitFor(async () => await page.evaluate(() => soundCards[0].state) === state);
    const hear = (pitch, isRight) => visit.waitFor(async () => {
        await visit.frames(1); // which feeds the music
        return isRight(...await page.evaluate((it) => decibelsAt(it), pitch));
    }, isRight);
    const clickUntilLocked = () => visit.waitFor(async () => { // Chromium refuses requests that come too fast
        await visit.frames(2);
        if (await visit.isLocked()) return true;
        await page.mouse.click(...RESUME);
    });
    await page.addInitScript(fitDevices);

    await t.test('nothing sounds before the first click, and music does after it', async () => {
        await visit.load();
        assert.equal(await page.evaluate(() => soundCards.length), 0);
        await page.click('#start');
        await visit.begin();
        await soundIs('running');
        await visit.until(({tick}) => tick > 20);
        await hear(MUSIC, (left, right) => left > -50 && Math.abs(left - right) < 1);
    });

    await t.test('a sound at the player\'s right hand is heard there, at its pitch', () =>
        hear(HUM, (left, right) => right > -60 && right > left + 6));

    await t.test('a tab hidden for two minutes in mid-jump is silent, and then goes on as if unbroken', async () => {
        await page.keyboard.press('Space');
        const left = await visit.frames(1);
        await page.evaluate(setHidden, true);
        await soundIs('suspended');
        await page.evaluate(setHidden, false);
        await soundIs('running');
        const back = await visit.frames(1, 120000);
        assert.ok(back.tick - left.tick <= 5 && back.feet[2] > left.feet[2]);
        await visit.frames(14); // the jump is over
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
        await clickUntilLocked();
        const start = await visit.frames(2);
        await moveMouse(0, 100);
        await visit.until(({pitch}) => Math.abs(pitch - (start.pitch - 10)) < 0.01);
        await page.mouse.down();
        await page.mouse.up();
        await visit.until(({shots}) => shots > start.shots);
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
        const {yaw, pitch} = visit.now;
        await visit.frames(SETTLING);
        await page.mouse.click(...RESUME);
        await visit.frames(3);
        assert.ok(await page.evaluate(() => window.wasRefused));
        await moveMouse(50, 50);
        await visit.waitFor(() => visit.isPaused());
        assert.deepEqual([visit.now.yaw, visit.now.pitch, await visit.isLocked()], [yaw, pitch, false]);
        await clickUntilLocked();
        assert.ok(!await visit.isPaused());
    });

    await t.test('the save, the progress and the settings are there after a reload', async () => {
        await visit.press('Escape', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter'); // inverts up and down
        const left = visit.now;
        await visit.start('#continue');
        const [first] = visit.reports;
        assert.deepEqual([first.tick, first.feet, first.jumps], [left.tick, left.feet, 1]);
        await visit.press('Escape'); // a game that goes on is paused at first
        await page.evaluate(() => { window.pad = {index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 1], buttons: []}; });
        await visit.until(({pitch}) => pitch > left.pitch + 5);
    });

    await t.test('a lost context is told of, and a new game keeps the progress', async () => {
        await page.evaluate(() => {
            document.getElementById('screen').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
        });
        await page.locator('#reload').waitFor();
        assert.match(await visit.message(), /graphics.*saved/);
        await visit.load();
        await page.click('#start');
        await page.click('#replace');
        await visit.begin();
        assert.deepEqual([visit.reports[0].tick, visit.reports[0].jumps], [0, 1]);
    });
    assert.deepEqual(visit.faults, []);
});

test('touch, and pixel ratios', async (t) => {
    const [width, height] = [480, 270];
    const visit = await Visit.create(t, GAME, {hasTouch: true, viewport: {width, height}}), {page} = visit;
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

    await t.test('each action has a button, and prompts name no key', async () => {
        assert.equal(visit.now.forward, '');
        await page.getByRole('button', {name: 'jump'}).tap();
        await visit.until(({jumps}) => jumps === 1);
        await page.getByRole('button', {name: 'view'}).tap();
        await visit.frames(15); // the jump is over, and the camera at rest
        assert.ok(await page.getByText('fire').isHidden(), 'a tap fires, now that the pointer is free');
    });

    await t.test('at any ratio the picture has the screen\'s pixels, and a tap lands within one', async () => {
        for (const [i, ratio] of [2, 1.25, 0.75].entries()) {
            await devTools.send('Emulation.setDeviceMetricsOverride',
                {width, height, deviceScaleFactor: ratio, mobile: false});
            const safe = await page.locator('#safe').boundingBox();
            await visit.until(({size}) => distance(size, [safe.width * ratio, safe.height * ratio]) < 2);
            assert.equal(await page.evaluate(() => document.getElementById('screen').width), width * ratio);
            const [x, y] = [200 + 13 * i, 50 + 7 * i];
            await touch('touchStart', [x, y]);
            await touch('touchEnd');
            await visit.until(({shots, pointer}) => shots === i + 1 &&
                distance(pointer, [x * ratio - Math.round(safe.x * ratio), y * ratio]) < 1);
        }
    });

    await t.test('the pause button opens the menu, a tap closes it, and the page can fill the screen', async () => {
        await page.tap('#pause');
        await visit.waitFor(() => visit.isPaused());
        await visit.frames(SETTLING);
        await page.touchscreen.tap(width / 2, 73); // on Resume, at the last of those ratios
        await visit.waitFor(async () => !await visit.isPaused());
        await page.tap('#pause');
        await visit.frames(2);
        await page.tap('#fullscreen');
        await visit.waitFor(() => page.evaluate(() => document.fullscreenElement !== null));
    });
    assert.deepEqual(visit.faults, []);
});

test('the desktop and the browser share recordings and saves', async (t) => {
    const visit = await Visit.create(t, GAME), {page} = visit;
    const script = Array.from({length: 40}, (_, i) =>
        JSON.stringify({tick: 1 + 30 * i, move: [Math.sin(i), 1], yaw: i * 47 % 360, jump: i % 3 === 0}));
    writeFileSync(scratch('walk.jsonl'), script.join('\n'));
    const feetAt = (line) => JSON.parse(line).entities.Player.transform.position;
    const trace = onDesktop(GAME, 'sim', '--input', scratch('walk.jsonl'), '--ticks', '1200', '--watch', 'Player',
        '--record', scratch('walk.recording'), '--save', scratch('desktop.save'));
    await visit.load();

    await t.test('a recording from the desktop verifies', async () => {
        assert.equal(await visit.verify(scratch('walk.recording')), 'walk.recording plays as recorded, for all 1200 ticks.');
    });

    await t.test('a file that is no save is refused', async () => {
        await page.setInputFiles('#chooser', scratch('walk.jsonl'));
        await page.getByText('not a Scoria save').waitFor();
    });

    await t.test('a save from the desktop loads', async () => {
        await page.setInputFiles('#chooser', scratch('desktop.save'));
        await visit.begin();
        await visit.press('Escape');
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
        const goOn = (save) => onDesktop(GAME, 'sim', '--load', scratch(save), '--input', scratch('rest.jsonl'),
            '--ticks', ticks, '--watch', '*');
        const fromBrowser = goOn('browser.save');
        assert.equal(fromBrowser.length, 60);
        assert.deepEqual(JSON.parse(fromBrowser.at(-1)).entities, JSON.parse(goOn('desktop.save').at(-1)).entities);
    });
    assert.deepEqual(visit.faults, []);
});

test('it plays in another site\'s iframe that has no storage and cannot lock the pointer', async (t) => {
    const visit = await Visit.create(t, GAME), {page} = visit;
    await page.addInitScript(() => {
        Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); };
    });
    await page.goto(address('').replace('127.0.0.1', 'localhost'));
    await page.setContent(`<body style="margin: 0"><iframe src="${address(`${GAME}/`)}" width="320" height="200"
        style="border: 0; display: block" sandbox="allow-scripts allow-same-origin"></iframe>`);
    visit.frame = await (await page.waitForSelector('iframe')).contentFrame();
    await visit.frame.locator('#start').click();
    await visit.begin();
    await visit.frame.getByText('drag to look').waitFor({state: 'attached'});

    const {yaw} = await visit.frames(1);
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(150, 100, {steps: 2});
    await page.mouse.up();
    await page.keyboard.down('w');
    await visit.until((now) => now.yaw !== yaw && now.move[1] === 1);
    await visit.press('Escape');
    await visit.frame.getByText('will not keep your save').waitFor({state: 'attached'});
});

// It has a page of its own, because a pad that comes after the keyboard is a second player's.
test('a pad stops the player when unplugged at full tilt, and works on its return', async (t) => {
    const visit = await Visit.create(t, 'web-trial'), {page} = visit;
    await page.addInitScript(fitDevices);
    await visit.start();
    const plugIn = () => { window.pad = {index: 0, connected: true, axes: [-1, 0, 0, 0], buttons: []}; };
    for (let time = 0; time < 2; time++) {
        await page.evaluate(plugIn);
        await visit.until(({move}) => move[0] === -1);
        await page.evaluate(() => { window.pad = null; });
        await visit.until(isStill);
    }
});
