// A text field and the save slots, in a game that has them: by keys and an input method, by touch, and with full storage.
import assert from 'node:assert/strict';
import {after, before, test} from 'node:test';
import {SETTLING, startBrowser, stopBrowser, Visit} from './rig.js';

before(startBrowser);
after(stopBrowser);

const KEY = 'scoria/scoria-ember-tomb/1.slot';
const HEADER_BYTES = 16; // of a slot's file, before its name
const RETRY = 2500; // ms, after which a save that could not be stored is tried again

async function storedName({page}) {
    const file = Buffer.from(await page.evaluate((key) => localStorage.getItem(key), KEY), 'latin1');
    return file.toString('utf8', HEADER_BYTES, file.indexOf(0, HEADER_BYTES));
}

// From play to the page that names the first slot.
const beginSave = (visit) => visit.press('Escape', 'ArrowDown', 'Enter', 'Enter');

async function picture(visit, name) {
    if (process.env.SCORIA_PICTURES) await visit.screenshot(`slots-${name}`);
}

test('a save is named by keys, an input method and touch, outlasts full storage, and is continued', async (t) => {
    const visit = await Visit.create(t, 'puzzler', {hasTouch: true, viewport: {width: 390, height: 844}});
    const {page} = visit, field = page.locator('#typing'), devTools = await page.context().newCDPSession(page);
    await visit.start('#start', 'tap');
    await visit.frames(SETTLING);
    await visit.press('Enter');

    await beginSave(visit);
    await visit.press('Enter');
    const box = await field.boundingBox();
    await page.keyboard.type('was d');
    await devTools.send('Input.imeSetComposition', {text: 'に', selectionStart: 1, selectionEnd: 1});
    await visit.frames(1);
    await devTools.send('Input.insertText', {text: '日本'});
    await visit.press('Enter', 'ArrowDown', 'Enter');
    assert.equal(await storedName(visit), 'was d日本');

    await page.evaluate(() => {
        window.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); };
    });
    await beginSave(visit);
    await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    assert.equal(await page.evaluate(() => document.activeElement.id), 'typing', 'before the next frame');
    await field.fill('Émile');
    await visit.frames(2);
    await picture(visit, 'typing');
    const typing = await field.boundingBox();
    await page.touchscreen.tap(100, typing.y + 1.8 * typing.height); // on Replace, in the row below
    await visit.frames(SETTLING);
    assert.match(await page.locator('#alert').innerText(), /saved game could not be stored/);
    assert.equal(await storedName(visit), 'was d日本');

    await page.evaluate(() => { Storage.prototype.setItem = window.setItem; });
    await visit.frames(1, RETRY);
    assert.equal(await storedName(visit), 'Émile');

    await visit.load();
    await page.evaluate(() => localStorage.removeItem('scoria/scoria-ember-tomb/last.save'));
    await page.tap('#start');
    await visit.begin();
    await visit.frames(SETTLING);
    await picture(visit, 'title');
    await visit.press('ArrowDown', 'ArrowDown', 'Enter'); // past Continue and the new game, to Load game
    await page.touchscreen.tap(5, 5);
    await visit.frames(2);
    await picture(visit, 'load');
    await visit.press('Enter');
    await page.touchscreen.tap(5, 5);
    await visit.frames(2);
    assert.ok(await page.locator('#stick').isVisible(), 'the game is under way');
});
