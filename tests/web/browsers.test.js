// The trial game in Firefox and WebKit, on their own clocks: a recording, keys, the mouse, and a save.
import assert from 'node:assert/strict';
import {readFileSync, writeFileSync} from 'node:fs';
import {after, before, test} from 'node:test';
import {address, distance, onDesktop, scratch, SETTLING, startServer, stopServer} from './rig.js';
import {eventually, startFirefox, startWebKit} from './webdriver.js';

const GAME = 'web-trial';
const ESCAPE = '\uE00C';
const RESUME_ABOVE_CENTRE = 0.21; // of the canvas's height

before(startServer);
after(stopServer);

class Tab {
    constructor(send) { this.send = send; }

    run(code, ...args) { return this.send('run', {script: `return (${code})(...arguments)`, args}); }
    isLocked() { return this.run(() => document.pointerLockElement !== null); }
    key(type, value) { return this.send('act', {actions: [{type: 'key', id: 'keys', actions: [{type, value}]}]}); }

    async press(value) {
        await this.key('keyDown', value);
        await this.key('keyUp', value);
    }

    async click(selector, above = 0) {
        const [x, y] = await this.run((selector, above) => {
            const {x, y, width, height} = document.querySelector(selector).getBoundingClientRect();
            return [x + width / 2, y + height * (0.5 - above)].map(Math.round);
        }, selector, above);
        const actions = [{type: 'pointerMove', x, y}, {type: 'pointerDown', button: 0}, {type: 'pointerUp', button: 0}];
        await this.send('act', {actions: [{type: 'pointer', id: 'mouse', actions}]});
    }

    async load() {
        await this.send('go', {url: address(`${GAME}/`)});
        await eventually(() => this.run(() => document.getElementById('bar').hidden));
        assert.equal(await this.run(() => document.getElementById('message').textContent), '');
        await this.run(() => {
            document.body.style = 'width: 500px; height: 315px; contain: strict'; // small, since it is drawn in software
            window.reports = [];
            console.warn = (line) => line.startsWith('{"tick"') &&
                window.reports.push({...JSON.parse(line), time: performance.now()});
        });
    }

    // Resolves to the game's report of the first frame that is seen to meet the condition.
    until(condition) {
        return eventually(async () => {
            const report = await this.run(() => window.reports.at(-1));
            return report && condition(report) && report;
        }, condition);
    }

    // Also waits until the menu takes a choice, which needs both time and frames.
    untilPaused() {
        return eventually(() => this.run((settling) => {
            const last = window.reports.at(-1), still = window.reports.filter(({tick}) => tick === last.tick);
            return still.length > settling && last.time - still[0].time > 1000 && last;
        }, SETTLING));
    }

    async screenshot(name) { writeFileSync(scratch(`${name}.png`), await this.send('screenshot'), 'base64'); }
}

function choose(name, base64) {
    const chooser = document.getElementById('chooser'), transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event('change'));
}

function recordOnDesktop(name) {
    const script = Array.from({length: 20}, (_, i) =>
        JSON.stringify({tick: 1 + 30 * i, move: [Math.sin(i), 1], yaw: i * 47 % 360, jump: i % 3 === 0}));
    writeFileSync(scratch(`${name}.jsonl`), script.join('\n'));
    onDesktop(GAME, 'sim', '--input', scratch(`${name}.jsonl`), '--ticks', '600', '--record', scratch(`${name}.recording`));
    return readFileSync(scratch(`${name}.recording`), 'base64');
}

for (const [name, start] of Object.entries({firefox: startFirefox, webkit: startWebKit})) {
    test(`${name} verifies a recording, plays, takes the mouse again after Esc, and keeps a save`, async (t) => {
        const tab = new Tab(await start(t));
        await tab.load();
        await tab.run(choose, 'walk', recordOnDesktop(name));
        assert.equal(await eventually(() => tab.run(() => document.getElementById('message').textContent)),
            'walk plays as recorded, for all 600 ticks.');

        await tab.click('#start');
        const first = await tab.until(({tick}) => tick > 5);
        await tab.press(' ');
        await tab.key('keyDown', 'w');
        await tab.until(({feet, jumps}) => jumps === 1 && distance(feet.slice(0, 2), first.feet.slice(0, 2)) > 1);
        await tab.key('keyUp', 'w');
        await tab.screenshot(name);

        if (!await tab.isLocked()) await tab.click('#screen');
        await eventually(() => tab.isLocked());
        await tab.press(ESCAPE);
        const paused = await tab.untilPaused();
        await tab.screenshot(`${name}-paused`);
        await tab.click('#screen', RESUME_ABOVE_CENTRE);
        await eventually(() => tab.isLocked());
        await tab.until(({tick}) => tick > paused.tick + 10);

        await tab.press(ESCAPE);
        const left = await tab.untilPaused();
        await tab.load();
        await tab.click('#continue');
        const back = await tab.until(() => true);
        assert.deepEqual([back.tick, back.feet, back.jumps], [left.tick, left.feet, 1]);
    });
}
