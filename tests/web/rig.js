// A static server on 127.0.0.1, a headless Chromium, and a page of the trial game with what it last reported.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {existsSync, mkdirSync, readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {delimiter, extname, join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {chromium} from 'playwright-core';

const BUILD = fileURLToPath(new URL('../../build', import.meta.url));
export const SITE = join(BUILD, 'web');
export const scratch = (name) => join(BUILD, 'web-tests', name);

const PATIENCE = 60000; // ms; Chromium draws in software here
const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css'};
const FLAGS = ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
    '--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'];

let server, browser;

function serve(request, response) {
    const path = join(SITE, new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    response.end(readFileSync(path));
}

export async function startBrowser() {
    mkdirSync(scratch(''), {recursive: true});
    server = createServer(serve);
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
    browser = await chromium.launch({executablePath, args: FLAGS});
}

export async function stopBrowser() {
    await browser?.close();
    server.close();
}

export const address = (path) => `http://127.0.0.1:${server.address().port}/${path}`;

// Runs the same game on the desktop, and returns the lines that it prints.
export function onDesktop(...commandLine) {
    return execFileSync(join(BUILD, 'web-trial'), commandLine, {encoding: 'utf8', maxBuffer: Infinity}).trim().split('\n');
}

export class Visit {
    reports = []; // one from each frame
    faults = [];

    // It has a browser profile of its own, and ends with the test.
    static async create(test, options = {}) {
        const context = await browser.newContext({viewport: {width: 320, height: 200}, ...options});
        test.after(() => context.close());
        return new Visit(await context.newPage());
    }

    constructor(page) {
        this.page = page;
        page.setDefaultTimeout(PATIENCE);
        page.on('pageerror', (error) => this.faults.push(error.stack));
        page.on('console', (message) => {
            const text = message.text();
            if (text.startsWith('{"tick"')) this.reports.push(JSON.parse(text));
            else if (/^warning|INVALID_|GL_ERROR|GL ERROR/.test(text)) this.faults.push(text);
        });
    }

    get now() { return this.reports.at(-1); }

    async load() {
        await this.page.goto(address('web-trial/'));
        await this.page.locator('#start:visible, #reload:visible').waitFor();
        this.reports = [];
    }

    async start(button = '#start', how = 'click') {
        await this.load();
        await this.page[how](button);
        await this.until(() => true);
    }

    async waitFor(condition, what = condition) {
        for (const end = Date.now() + PATIENCE; !(await condition()); await sleep(20)) {
            assert.deepEqual(this.faults, []);
            assert.ok(Date.now() < end, `never: ${what}, with ${JSON.stringify(this.now)}`);
        }
    }

    // Waits for a frame whose report meets the condition, and returns the report.
    async until(condition) {
        await this.waitFor(() => this.now && condition(this.now), condition);
        return this.now;
    }

    async frames(count) {
        await this.page.evaluate(() => {}); // so that the reports of earlier frames are in
        const goal = this.reports.length + count;
        return this.until(() => this.reports.length >= goal);
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.frames(2);
        }
    }

    async isPaused() {
        const before = await this.frames(2);
        return (await this.frames(3)).tick === before.tick;
    }

    isLocked() { return this.page.evaluate(() => document.pointerLockElement !== null); }
    message() { return this.page.locator('#message').innerText(); }
    screenshot(name) { return this.page.screenshot({path: scratch(`${name}.png`)}); }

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
