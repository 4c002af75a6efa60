// The sample games on phones and tablets, with several fingers at once. The desktop program reads the page's saves.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {GAMES, onDesktop, ROOT, scratch, SETTLING, startBrowser, stopBrowser, Visit} from './rig.js';

before(startBrowser);
after(stopBrowser);

const [PHONE, TABLET, SIDEWAYS] = [[390, 844], [768, 1024], [844, 390]].map(([width, height]) => ({width, height}));
const BOSS_TICKS = {crawler: 7000, delver: 6600, healer: 6500, puzzler: 900, shooter: 3850}; // of each winning script

const middleOf = ({x, y, width, height}) => [x + width / 2, y + height / 2];
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// Plays a script on the desktop, and returns the path of a save from that tick.
function saveAt(game, script, tick) {
    const path = scratch(`${game}-${script}-${tick}.save`);
    onDesktop(game, 'sim', '--input', join(ROOT, 'games', game, `${script}.jsonl`), '--ticks', `${tick}`, '--save', path);
    return path;
}

class Phone {
    fingers = new Map();

    static async create(t, game, viewport) {
        const visit = await Visit.create(t, game, {hasTouch: true, viewport}), {page} = visit;
        return Object.assign(new Phone(), {visit, page, devTools: await page.context().newCDPSession(page)});
    }

    async open(save) {
        await this.visit.load();
        await this.page.touchscreen.tap(5, 5);
        await this.page.setInputFiles('#chooser', save);
        await this.visit.begin();
        if (await this.hasMenu()) {
            await this.visit.press('Escape');
            await this.page.evaluate(() => dispatchEvent(new PointerEvent('pointerdown', {pointerType: 'touch'})));
        }
        await this.visit.frames(2);
    }

    async down(id, [x, y]) {
        this.fingers.set(id, {x, y, id});
        await this.devTools.send('Input.dispatchTouchEvent', {type: 'touchStart', touchPoints: [...this.fingers.values()]});
        await this.visit.frames(1);
    }

    async up(id) {
        await this.devTools.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: [this.fingers.get(id)]});
        this.fingers.delete(id);
        await this.visit.frames(1);
    }

    async tap(id, place) {
        await this.down(id, place);
        await this.up(id);
    }

    // Drawing in software is slow, so pictures are taken only for a person who asks for them.
    async screenshot(name) {
        if (process.env.SCORIA_PICTURES) await this.visit.screenshot(`${this.visit.game}-${name}`);
    }

    box(selector) { return this.page.locator(selector).evaluate((node) => node.getBoundingClientRect().toJSON()); }
    hasMenu() { return this.page.locator('#stick').isHidden(); }

    // The watched entities of the running game, a tick from now. It must not have passed tick `latest`.
    async look(latest, watch) {
        const path = scratch(`${this.visit.game}-touched.save`);
        await this.visit.keepSave(path);
        const [line] = onDesktop(this.visit.game, 'sim', '--load', path, '--ticks', `${latest}`, '--watch', watch);
        return JSON.parse(line).entities;
    }

    // What the page lays over the game must be big enough for a finger, on the screen, and clear of the safe area.
    async checkControls() {
        const {width, height} = this.page.viewportSize(), boxes = [await this.box('#safe')];
        assert.ok(boxes[0].width >= Math.min(width, height), 'the safe area is 720 points wide');
        for (const control of await this.page.locator('#stick:visible, button:visible').all()) {
            const box = await control.boundingBox(), text = JSON.stringify(box);
            assert.ok(box.width >= 44 && box.height >= 44, text);
            assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, text);
            assert.ok(!boxes.some((other) => overlap(box, other)), text);
            boxes.push(box);
        }
        assert.ok(boxes.length > 1);
    }

    async checkAllScreens(scene) {
        for (const size of [PHONE, TABLET, SIDEWAYS]) {
            await this.page.setViewportSize(size);
            await this.visit.frames(2, 0);
            await this.checkControls();
            await this.screenshot(`${scene}-${size.width}x${size.height}`);
        }
    }
}

for (const game of GAMES) {
    test(`on phones and a tablet, nothing covers the safe area of ${game}`, async (t) => {
        const phone = await Phone.create(t, game, PHONE);
        await phone.visit.start('#start', 'tap');
        await phone.checkAllScreens('title');
        await phone.open(saveAt(game, 'win', BOSS_TICKS[game]));
        await phone.checkAllScreens('fight');
    });
}

for (const thumb of ['stick', 'ground']) {
    test(`with a thumb on the ${thumb}, the healer's bars and the pause button work`, async (t) => {
        const phone = await Phone.create(t, 'healer', PHONE), {visit} = phone;
        await phone.open(saveAt('healer', 'lose', 900));
        const {Player: start} = await phone.look(1200, 'Player');
        const hurt = start.flames.bars.indexOf(Math.min(...start.flames.bars));
        assert.ok(start.flames.bars[hurt] < 90 && start.flames.heal_wait === 0);
        assert.equal(await phone.page.locator('#buttons button:visible').count(), 0, 'bars heal, and there is no dash yet');

        const safe = await phone.box('#safe'), stick = await phone.box('#stick'), point = PHONE.width / 720;
        await phone.down(0, thumb === 'stick' ? [middleOf(stick)[0], stick.bottom - 5] : [195, 560]);
        await phone.tap(1, [195 + 226 * point * (hurt - 1), safe.bottom - 66 * point]);
        const {Player: healed} = await phone.look(1200, 'Player');
        assert.ok(healed.flames.heal_wait > 0 && healed.flames.bars[hurt] > start.flames.bars[hurt]);
        assert.ok(Math.hypot(...healed.character.velocity) > 1, 'the thumb still walks');

        await phone.tap(1, middleOf(await phone.box('#pause')));
        assert.ok(await phone.hasMenu());
        await visit.frames(SETTLING);
        await phone.screenshot('paused');
        await phone.tap(1, [195, safe.height / 2 - 110]); // Resume
        await visit.frames(1);
        assert.ok(!await phone.hasMenu());
    });
}

test('a death menu ignores the finger that was firing, until it has stopped', async (t) => {
    const script = join(ROOT, 'games', 'shooter', 'lose.jsonl');
    const end = onDesktop('shooter', 'sim', '--input', script, '--ticks', '2000').find((line) => line.includes('"lose"'));
    const phone = await Phone.create(t, 'shooter', SIDEWAYS), {visit, page} = phone;
    await phone.open(saveAt('shooter', 'lose', JSON.parse(end).tick - 90));
    const fire = page.getByRole('button', {name: 'fire'});
    assert.match(await fire.evaluate((node) => node.style.backgroundColor), /^color\(srgb-linear 0\.6/);

    const tryAgain = [422, 200], quit = [422, 244];
    while (!await phone.hasMenu()) await phone.tap(0, quit);
    for (let i = 0; i < 8; i++) await phone.tap(0, i % 2 ? quit : tryAgain);
    assert.ok(await phone.hasMenu() && await page.locator('#cover').isHidden());
    await phone.screenshot('dead');
    await visit.frames(SETTLING);
    await phone.tap(0, tryAgain);
    await visit.frames(2);
    assert.ok(!await phone.hasMenu());
});

test('a double click on a row of the controls binds nothing', async (t) => {
    const visit = await Visit.create(t, 'web-trial', {viewport: {width: 730, height: 720}}), {page} = visit;
    await visit.start();
    await visit.press('v', 'Escape', 'ArrowUp', 'ArrowUp', 'Enter');
    for (let i = 0; i < 2; i++) {
        await page.mouse.click(360, 130); // Move forward
        await visit.frames(2);
    }
    assert.equal(visit.now.forward, 'W');
    await visit.frames(SETTLING);
    await page.mouse.click(360, 130);
    assert.equal((await visit.frames(2)).forward, 'Mouse Left', 'a later click is a choice');
});
