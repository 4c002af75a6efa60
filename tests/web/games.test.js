// The sample games in the browser. The desktop program is the witness: it reads the saves that the page makes.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {distance, GAMES, onDesktop, ROOT, scratch, SETTLING, startBrowser, stopBrowser, Visit} from './rig.js';

before(startBrowser);
after(stopBrowser);

// Where the player is in a save.
function playerIn(game, save) {
    const [line] = onDesktop(game, 'sim', '--load', save, '--ticks', '150', '--watch', '*');
    return Object.values(JSON.parse(line).entities).find((entity) => entity.player).transform.position;
}

for (const game of GAMES) {
    test(`${game} plays a recording from the desktop, starts, and walks at a key`, async (t) => {
        const visit = await Visit.create(t, game), {page} = visit;
        const [recording, early, late] = ['recording', 'early.save', 'late.save'].map((it) => scratch(`${game}.${it}`));
        onDesktop(game, 'sim', '--input', join(ROOT, 'games', game, 'win.jsonl'), '--ticks', '600', '--record', recording);
        await visit.load();
        assert.match(await visit.verify(recording), /plays as recorded/);

        await page.click('#start');
        await visit.begin();
        await visit.frames(SETTLING);
        await visit.press('Enter'); // the title screen's first button
        await visit.keepSave(early);
        const first = await visit.screenshot(`${game}-start`);

        await page.keyboard.down('w');
        await visit.frames(8);
        await page.keyboard.up('w');
        const {brightness, difference} = await visit.compare(first, await visit.screenshot(`${game}-walked`));
        assert.ok(brightness > 8 && difference > 1, `${brightness}, ${difference}`);
        await visit.keepSave(late);
        assert.ok(distance(playerIn(game, early), playerIn(game, late)) > 0.5);
    });
}
