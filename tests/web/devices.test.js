// Browsers and devices that lack something, as Chromium can be made to imitate them.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {address, ROOT, startBrowser, stopBrowser, Visit} from './rig.js';

const GAME = 'web-trial';

before(startBrowser);
after(stopBrowser);

function imitateTablet() {
    delete Element.prototype.requestPointerLock;
    navigator.getGamepads = () => [window.pad ?? null];
    const {getExtension} = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
        return name === 'EXT_color_buffer_float' ? null : getExtension.call(this, name);
    };
}

test('half floats, no pointer lock, and a pad that the browser does not know', async (t) => {
    const visit = await Visit.create(t, GAME), {page} = visit;
    await page.addInitScript(imitateTablet);
    await visit.start();
    const picture = await visit.screenshot('half-floats');
    assert.ok((await visit.compare(picture, picture)).brightness > 30);

    await page.mouse.click(100, 100);
    const {yaw} = await visit.until(({shots}) => shots === 1);

    const holdPad = (axes) => page.evaluate((it) => {
        window.pad = {index: 0, connected: true, mapping: '', axes: it, buttons: []};
    }, axes);
    await holdPad([0, 0, -1, 0, 0, -1, 0, 0]); // at rest, with a trigger where the standard has the right stick
    assert.equal((await visit.frames(4)).yaw, yaw);
    await holdPad([0, 0, -1, 1, 0, -1, 0, 0]);
    await visit.until((now) => now.yaw !== yaw);
});

test('a sandbox that forbids the game, and an old browser, are named as the cause', async (t) => {
    const visit = await Visit.create(t, GAME), {page} = visit;
    await page.addInitScript(() => { delete window.DecompressionStream; });
    await visit.load();
    assert.match(await visit.message(), /needs DecompressionStream/);
    await page.setContent(`<iframe src="${address(`${GAME}/`)}" sandbox="allow-scripts"></iframe>`);
    await page.frameLocator('iframe').getByText('allow-same-origin').waitFor();
});

// Runs in the page. Queues a tone in pieces through the page's OpenAL, and returns the greatest second difference.
async function roughnessOfStream([library, musicRate]) {
    const [FRAMES, PIECES, MONO16, PITCH] = [8192, 12, 0x1101, 200];
    const HEAP16 = new Int16Array(FRAMES), HEAPU32 = new Uint32Array(1), al = {};
    const load = new Function('mergeInto', 'LibraryManager', 'HEAP16', 'HEAPU32',
        `${library}; const Sound = LibraryManager.library.$Sound; return Sound;`);
    const sound = load(Object.assign, {library: al}, HEAP16, HEAPU32);
    sound.context = new OfflineAudioContext(1, 90000, 48000);
    sound.master = sound.context.destination;
    al.alGenSources(1, 0);
    const [source] = HEAPU32;
    for (let piece = 0; piece < PIECES; piece++) {
        HEAP16.forEach((_, i) => { HEAP16[i] = 30000 * Math.sin(2 * Math.PI * PITCH * (piece * FRAMES + i) / musicRate); });
        al.alGenBuffers(1, 0);
        al.alBufferData(HEAPU32[0], MONO16, 0, 2 * FRAMES, musicRate);
        al.alSourceQueueBuffers(source, 1, 0);
    }
    al.alSourcePlay(source);
    const heard = (await sound.context.startRendering()).getChannelData(0).subarray(100);
    return heard.subarray(2).reduce((most, value, i) => Math.max(most, Math.abs(value - 2 * heard[i + 1] + heard[i])), 0);
}

test('streamed music of any rate has no click where its buffers join', async (t) => {
    const {page} = await Visit.create(t, GAME), library = readFileSync(join(ROOT, 'web', 'openal.js'), 'utf8');
    for (const rate of [22050, 32000, 44100, 48000]) {
        const roughness = await page.evaluate(roughnessOfStream, [library, rate]);
        assert.ok(roughness > 1e-4 && roughness < 2e-3, `${roughness} at ${rate} Hz`); // a pure tone has 4e-4
    }
});

// Runs in the page. Plays a short tone through the page's OpenAL, and returns the energy between the given times.
async function energiesOfTone([library, {hertz, muffle = 0, room = 0, hall = 0}, times]) {
    const [FRAMES, RATE, MONO16, AL_BUFFER] = [480, 48000, 0x1101, 0x1009];
    const HEAP16 = new Int16Array(FRAMES), HEAPU32 = new Uint32Array(1), al = {};
    const load = new Function('mergeInto', 'LibraryManager', 'HEAP16', 'HEAPU32',
        `${library}; const Sound = LibraryManager.library.$Sound; return Sound;`);
    const sound = load(Object.assign, {library: al}, HEAP16, HEAPU32);
    sound.context = new OfflineAudioContext(2, RATE, RATE);
    sound.master = sound.context.destination;
    al.sc_efx_open(0, 0.6, 2.6, 0.05);
    al.sc_efx_set_reverb(0, room, hall);
    HEAP16.forEach((_, i) => {
        HEAP16[i] = 30000 * Math.sin(2 * Math.PI * hertz * i / RATE) * Math.sin(Math.PI * i / FRAMES);
    });
    al.alGenBuffers(1, 0);
    const [buffer] = HEAPU32;
    al.alBufferData(buffer, MONO16, 0, 2 * FRAMES, RATE);
    al.alGenSources(1, 0);
    al.alSourcei(HEAPU32[0], AL_BUFFER, buffer);
    al.sc_efx_route(0, HEAPU32[0], true, muffle);
    al.alSourcePlay(HEAPU32[0]);
    const heard = (await sound.context.startRendering()).getChannelData(0);
    return times.map(([from, to]) => heard.subarray(from * RATE, to * RATE).reduce((sum, it) => sum + it * it, 0));
}

test('walls take the treble, and rooms ring as long and as loud as on the desktop', async (t) => {
    const {page} = await Visit.create(t, GAME), library = readFileSync(join(ROOT, 'web', 'openal.js'), 'utf8');
    const times = [[0, 0.015], [0.015, 1], [0.1, 0.3], [0.3, 0.5]];
    const hear = (settings) => page.evaluate(energiesOfTone, [library, settings, times]);
    for (const [hertz, least, most] of [[300, 0.9, 1.1], [12000, 0.002, 0.005]]) {
        const [[clear], [muffled]] = [await hear({hertz}), await hear({hertz, muffle: 1})];
        assert.ok(muffled > least * clear && muffled < most * clear, `${muffled / clear} at ${hertz} Hz`);
    }
    for (const [reverb, seconds] of [['room', 0.6], ['hall', 2.6]]) {
        const [direct, tail, early, late] = await hear({hertz: 1000, [reverb]: 1});
        const decay = 60 * 0.2 / (10 * Math.log10(early / late));
        assert.ok(tail > 0.04 * direct && tail < 0.25 * direct, `${tail / direct} of the energy in a ${reverb}`);
        assert.ok(decay > 0.6 * seconds && decay < 1.7 * seconds, `${decay} s in a ${reverb}`);
    }
});
