// A static server on 127.0.0.1, a headless Chromium, and a visit to a game's page.
//
// The tests own the page's clock, and ask for each frame. So a game does the same on a slow machine as on a fast one.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {delimiter, extname, join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {chromium} from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = join(ROOT, 'build', 'web');
export const GAMES = ['crawler', 'delver', 'healer', 'puzzler', 'shooter'];
export const scratch = (name) => join(ROOT, 'build', 'web-tests', name);
export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

const FRAME = 4000 / 60; // ms; four ticks
export const SETTLING = 9; // frames, after which a menu that has just opened takes a choice
export const PATIENCE = 180000; // ms; only a failing test waits that long
const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css'};
const FLAGS = ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
    '--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog'];

let server, browser;
const delays = new Map(); // from a path to the promise that the second half of its file waits for

async function serve(request, response) {
    const path = join(SITE, new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();
    const bytes = readFileSync(path), half = bytes.length >> 1;
    response.writeHead(200,
        {'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream', 'Content-Length': bytes.length});
    response.write(bytes.subarray(0, half));
    await delays.get(path);
    response.end(bytes.subarray(half));
}

// Holds back half of a file. Returns the function that lets it go.
export function holdBack(file) {
    let release;
    delays.set(join(SITE, file), new Promise((resolve) => { release = resolve; }));
    return release;
}

export async function startServer() {
    mkdirSync(scratch(''), {recursive: true});
    server = createServer(serve);
    server.keepAliveTimeout = 0; // or it might close a connection just as the browser reuses it
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
}

export function stopServer() {
    server.closeAllConnections();
    server.close();
}

export async function startBrowser() { return startBrowserWith([]); }

export async function startBrowserWith(flags) {
    await startServer();
    const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
    browser = await chromium.launch({executablePath, args: [...FLAGS, ...flags], timeout: PATIENCE});
}

export async function stopBrowser() {
    await browser?.close();
    stopServer();
}

export const address = (path) => `http://127.0.0.1:${server.address().port}/${path}`;

// Runs a game on the desktop, and returns the lines that it prints.
export function onDesktop(game, ...commandLine) {
    const printed = execFileSync(join(ROOT, 'build', game), commandLine, {encoding: 'utf8', maxBuffer: Infinity});
    return printed.trim().split('\n');
}

// Runs in the page. Chromium draws in software here, so only the frames that are to be seen reach it.
// In real time, the browser gives the frames, unless the test has set `isHidden`.
function takeOverFrames(inRealTime) {
    const whenShown = requestAnimationFrame.bind(window), waiting = [];
    let now = 0, isToBeSeen = false;
    if (!inRealTime) performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrame = (milliseconds, seen) => new Promise((done) => whenShown(() => {
        done();
        now += milliseconds;
        isToBeSeen = seen;
        waiting.splice(0).forEach((callback) => callback(now));
    }));
    const keepGoing = () => (window.isHidden ? new Promise(whenShown) : runFrame(0, window.isWatched)).then(keepGoing);
    if (inRealTime) keepGoing();
    for (const name of ['drawArraysInstanced', 'drawElementsInstanced', 'clearBufferfv', 'blitFramebuffer']) {
        const draw = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...operands) {
            if (isToBeSeen) draw.apply(this, operands);
        };
    }
}

export class Visit {
    reports = []; // the trial game gives one in each frame
    faults = [];

    // It has a browser profile of its own, and ends with the test.
    static async create(test, game, {inRealTime, ...options} = {}) {
        const context = await browser.newContext({viewport: {width: 320, height: 200}, ...options});
        test.after(() => context.close());
        await context.addInitScript(takeOverFrames, inRealTime);
        return new Visit(await context.newPage(), game);
    }

    // A second tab, which shares this one's storage.
    async newTab() { return new Visit(await this.page.context().newPage(), this.game); }

    constructor(page, game) {
        Object.assign(this, {page, game, frame: page.mainFrame()});
        page.setDefaultTimeout(PATIENCE);
        page.on('pageerror', (error) => this.faults.push(error.stack));
        page.on('console', (message) => {
            const text = message.text();
            if (text.startsWith('{"tick"')) this.reports.push(JSON.parse(text));
            else if (/^warning|INVALID_|GL_ERROR|GL ERROR/.test(text)) this.faults.push(text);
        });
    }

    get now() { return this.reports.at(-1); }

    async load(fragment = '') {
        await this.page.goto(address(`${this.game}/${fragment}`));
        await this.page.locator('#start:visible, #reload:visible').waitFor();
        this.reports = [];
    }

    async start(button = '#start', how = 'click') {
        await this.load();
        await this.page[how](button);
        await this.begin();
    }

    // Waits for the game to have started, and runs its first frame.
    async begin() {
        await this.waitFor(() => this.frame.locator('#cover').isHidden());
        await this.frames(1);
    }

    // Returns the last report.
    async frames(count, milliseconds = FRAME) {
        for (let i = 0; i < count; i++) await this.frame.evaluate((time) => runFrame(time, false), milliseconds);
        assert.deepEqual(this.faults, []);
        return this.now;
    }

    // Waits for what the browser does in its own time.
    async waitFor(condition, what = condition) {
        for (const end = Date.now() + PATIENCE; !(await condition()); await sleep(20)) {
            assert.deepEqual(this.faults, []);
            assert.ok(Date.now() < end, `never: ${what}, with ${JSON.stringify(this.now)}`);
        }
    }

    // Runs frames until one's report meets the condition, and returns the report.
    async until(condition) {
        await this.waitFor(async () => condition(await this.frames(1)), condition);
        return this.now;
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.frames(SETTLING);
        }
    }

    async isPaused() {
        const before = await this.frames(2);
        return (await this.frames(1)).tick === before.tick;
    }

    // Has the running game save itself, and takes the save out of the browser's storage.
    async keepSave(path) {
        const text = await this.page.evaluate(() => {
            dispatchEvent(new Event('pagehide'));
            return localStorage[Object.keys(localStorage).find((key) => key.endsWith('.save'))];
        });
        writeFileSync(path, text, 'latin1');
    }

    // Gives the start page a recording, and returns what it says.
    async verify(path) {
        await this.page.setInputFiles('#chooser', path);
        return this.page.locator('#message:visible').innerText();
    }

    isLocked() { return this.page.evaluate(() => document.pointerLockElement !== null); }
    message() { return this.page.locator('#message').innerText(); }

    async screenshot(name) {
        await this.frame.evaluate(() => runFrame(0, true));
        return this.page.screenshot({path: scratch(`${name}.png`)});
    }

    // The mean brightness of the first of two screenshots, and their mean difference, from 0 to 255.
    compare(...screenshots) {
        return this.page.evaluate(async (files) => {
            const [a, b] = await Promise.all(files.map(async (bytes) => {
                const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
                const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
                context.drawImage(picture, 0, 0);
                return context.getImageData(0, 0, picture.width, picture.height).data.filter((_, i) => i % 4 < 3);
            }));
            const mean = (of) => a.reduce((sum, _, i) => sum + of(i), 0) / a.length;
            return {brightness: mean((i) => a[i]), difference: mean((i) => Math.abs(a[i] - b[i]))};
        }, screenshots.map((file) => [...file]));
    }
}
