// What is downloaded, and the pages up to the moment when a game starts.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {deflateSync, inflateSync} from 'node:zlib';
import {address, GAMES, holdBack, SITE, startBrowser, stopBrowser, Visit} from './rig.js';

const TITLE = '"Trial" </title><script>window.injected = 1</script> & \'é\'';
const WIDE = {viewport: {width: 800, height: 450}};

before(startBrowser);
after(stopBrowser);

const filesOf = (game) => readdirSync(join(SITE, game)).sort();
const bytesOf = (game, file) => readFileSync(join(SITE, game, file));
const sum = (numbers) => numbers.reduce((a, b) => a + b);

test('the engine\'s wasm and JavaScript are at most 610 KB gzipped', (t) => {
    const code = filesOf('web-trial').filter((file) => /\.(js|wasm)$/.test(file));
    assert.deepEqual(code, ['game.js', 'game.wasm']);
    const size = sum(code.map((file) => execFileSync('gzip', ['-9'], {input: bytesOf('web-trial', file)}).length));
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= 610000, `${size} bytes`);
});

for (const game of GAMES) {
    test(`${game} is under 3 MB from a host that compresses nothing, and its zip has index.html at its root`, (t) => {
        const size = sum(filesOf(game).map((file) => bytesOf(game, file).length));
        t.diagnostic(`${size} bytes`);
        assert.ok(size < 3000000, `${size} bytes`);

        const listed = execFileSync('cmake', ['-E', 'tar', 'tf', join(SITE, `${game}.zip`)], {encoding: 'utf8'});
        assert.deepEqual(listed.trim().split('\n').sort(), filesOf(game));
        assert.ok(filesOf(game).includes('index.html'));
    });
}

test('the first page offers each game, with a picture', async (t) => {
    const visit = await Visit.create(t, '', {viewport: {width: 1280, height: 800}}), {page} = visit;
    await page.goto(address(''));
    for (const game of GAMES) {
        const link = page.locator(`a[href="${game}/"]`);
        assert.equal(await link.innerText(), JSON.parse(bytesOf(game, 'game.json')).title);
        await link.locator('img').evaluate((picture) => picture.decode());
    }
    assert.equal(await page.locator('li').count(), GAMES.length);
    await visit.screenshot('gallery');
});

test('a title stays text, in the page and in the list of games', async (t) => {
    const visit = await Visit.create(t, 'web-trial', WIDE), {page} = visit;
    await page.route(address('games.json'), (route) => route.fulfill({json: [{name: 'web-trial', title: TITLE}]}));
    await page.goto(address(''));
    await page.getByRole('link', {name: TITLE, exact: true}).waitFor();
    assert.equal(await page.evaluate(() => window.injected), undefined);
    await visit.load();
    await visit.screenshot('cover');
    assert.equal(await page.title(), TITLE);
    assert.equal(await page.textContent('h1'), TITLE);
    assert.equal(await page.evaluate(() => window.injected), undefined);
});

test('a bar shows how far the download is, and then gives way to the start button', async (t) => {
    const visit = await Visit.create(t, 'web-trial', WIDE), {page} = visit;
    const release = holdBack('web-trial/game.wasm');
    await page.goto(address('web-trial/'));
    const share = () => page.locator('#bar:visible').evaluate((bar) => bar.value);
    await visit.waitFor(async () => await share() > 0.4);
    assert.ok(await share() < 0.7 && await page.isHidden('#start'));
    await visit.screenshot('loading');
    release();
    await page.locator('#start').waitFor();
    assert.ok(await page.isHidden('#bar'));
});

test('what is missing or damaged gets a message', async (t) => {
    const pack = bytesOf('web-trial', 'game.pack');
    const altered = (bytes) => bytes.map((byte, i) => i === 5000 ? byte ^ 1 : byte);
    const cases = [
        ['game.pack', {status: 404}, /missing.*game\.pack.*404/s],
        ['game.pack', {body: altered(pack)}, /damaged.*game\.pack/s],
        ['game.pack', {body: pack.subarray(0, 5000)}, /damaged.*game\.pack/s],
        ['game.pack', {body: '<html>Not here</html>'}, /damaged.*game\.pack/s],
        ['game.pack', {body: deflateSync(altered(inflateSync(pack)))}, /damaged.*checksum/s],
        ['game.wasm', {body: 'nonsense'}, /missing or damaged/],
    ];
    const visit = await Visit.create(t, 'web-trial', WIDE), {page} = visit;
    let file, answer, expected;
    await page.route('**/game.*', (route) => route.request().url().endsWith(file) ? route.fulfill(answer) : route.continue());
    for ([file, answer, expected] of cases) {
        await visit.load();
        assert.match(await page.innerText('#cover'), expected);
        assert.ok(await page.isHidden('#start'));
    }
    await page.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
    await visit.load();
    await visit.screenshot('no-webgl');
    assert.match(await visit.message(), /needs WebGL2/);
});
