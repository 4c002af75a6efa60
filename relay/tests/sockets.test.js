// A relay on loopback, with real sockets. tests/web/online.test.js plays through one in a browser.
import assert from 'node:assert/strict';
import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import rtc from 'node-datachannel';
import {WebSocket} from 'ws';
import {plainOffer} from '../browsers.js';
import {LIMITS} from '../limits.js';
import {Refusal} from '../protocol.js';
import {LOOPBACK, Machine, desktop, somePort, startLocalRelay, until} from './machine.js';

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));

after(() => rtc.cleanup());

/**
 * @param {import('node:test').TestContext} context
 * @param {Partial<import('../relay.js').Settings>} [settings]
 */
async function relayFor(context, settings) {
    const relay = await startLocalRelay(settings);
    context.after(relay.stop);
    return relay;
}

/**
 * @param {string} url
 * @param {Record<string, string>} [headers]
 */
async function page(url, headers) {
    const socket = new WebSocket(url, {headers}), machine = new Machine((packet) => socket.send(packet));
    socket.on('message', (/** @type {Buffer} */ packet, isBinary) => isBinary && machine.hear(packet));
    await once(socket, 'open');
    return {socket, machine};
}

test('a desktop and a WebSocket share a room, and a page that closes has left', async (context) => {
    const relay = await relayFor(context), {socket, machine: host} = await page(relay.url);
    const guest = await (await desktop(relay.port)).entered((await host.entered()).code);
    guest.send(host.number, 'up');
    host.send(guest.number, 'down');
    await until(() => host.inbox.length && guest.inbox.length);
    assert.deepEqual([host.inbox, guest.inbox], [[[2, 'up']], [[1, 'down']]]);
    socket.close(1001);
    await until(() => guest.host === guest.number);
});

test('a data channel takes over from the WebSocket, and hands back', async (context) => {
    const relay = await relayFor(context), {socket, machine} = await page(relay.url);
    const host = await (await desktop(relay.port)).entered(), bySocket = machine.transmit;
    await machine.entered(host.code);

    const peer = new rtc.PeerConnection('page', {iceServers: [], bindAddress: LOOPBACK});
    context.after(() => peer.close());
    peer.onLocalDescription((sdp) => socket.send(sdp));
    socket.on('message', (text, isBinary) => isBinary || peer.setRemoteDescription(String(text), 'answer'));
    const channel = peer.createDataChannel('game', {unordered: true, maxRetransmits: 0});
    let byChannel = 0;
    channel.onMessage((packet) => {
        byChannel++;
        machine.hear(/** @type {Buffer} */ (packet));
    });
    await until(() => channel.isOpen());

    for (const transmit of [(/** @type {Buffer} */ packet) => { channel.sendMessageBinary(packet); }, bySocket]) {
        machine.transmit = transmit;
        machine.send(host.number, 'ping');
        await until(() => host.inbox.pop());
        host.send(machine.number, 'pong');
        await until(() => machine.inbox.pop());
        assert.equal(byChannel, 1);
    }
    channel.close();
});

test('an offer loses its candidates, and what is no offer ends the connection', async (context) => {
    const offer = ['a=mid:0', 'a=ice-ufrag:abcd', `a=ice-pwd:${'p'.repeat(22)}`,
        `a=fingerprint:sha-256 ${Array(32).fill('0A').join(':')}`, `a=candidate:1 1 UDP 1 ${LOOPBACK} 9 typ host`];
    assert.match(plainOffer(offer.join('\r\n')) ?? '', /a=ice-ufrag:abcd\r\n/);
    assert.doesNotMatch(plainOffer(offer.join('\r\n')) ?? '', /candidate/);

    const relay = await relayFor(context);
    for (const message of ['hello', Buffer.alloc(LIMITS.offer + 1)]) {
        const {socket} = await page(relay.url);
        socket.send(message);
        await until(() => socket.readyState === socket.CLOSED);
    }
});

test('a page that does not read is not queued for', async (context) => {
    const relay = await relayFor(context), {socket, machine} = await page(relay.url);
    await machine.entered();
    socket.pause();
    const route = /** @type {any} */ (relay.rooms.members.get(machine.key)?.route);
    for (let i = 0; i < 30000; i++) route.send(Buffer.alloc(1000));
    assert.ok(route.socket.bufferedAmount > 0 && route.socket.bufferedAmount < LIMITS.backlog + 2000);
    socket.terminate();
});

test('a network has only so many connections, and an idle one is closed', async (context) => {
    const relay = await relayFor(context, {limits: {membersInNetwork: 1, patience: 1}});
    const {socket} = await page(relay.url);
    await assert.rejects(page(relay.url, {'X-Forwarded-For': '192.0.2.1'}));
    await until(() => socket.readyState === socket.CLOSED);
});

test('behind a proxy, the limits go by the address that the proxy saw', async (context) => {
    const relay = await relayFor(context, {proxyPort: somePort(), publicAddress: LOOPBACK, limits: {roomsInNetwork: 1}});
    const refusals = [];
    for (const chain of ['192.0.2.1', '192.0.2.2', '192.0.2.3, 192.0.2.1'])
        refusals.push((await (await page(relay.url, {'X-Forwarded-For': chain})).machine.entered()).refusal);
    assert.deepEqual(refusals, [0, 0, Refusal.TOO_MANY]);
});

test('the command starts a relay, or says what is wrong', async (context) => {
    const port = somePort(), command = [MAIN, '--address', LOOPBACK, '--port', `${port}`];
    const relay = spawn(process.execPath, command);
    context.after(() => relay.kill());
    assert.match(String(await once(relay.stdout, 'data')), /^Relaying on 127.0.0.1/);
    assert.equal((await (await desktop(port)).entered()).number, 1);

    for (const [more, complaint] of [[[], 'EADDRINUSE'], [['--rooms', 'many'], '--rooms many: expected a whole number']]) {
        const {status, stderr} = spawnSync(process.execPath, [...command, ...more], {encoding: 'utf8'});
        assert.deepEqual([status, stderr.includes(String(complaint))], [2, true], stderr);
    }
});
