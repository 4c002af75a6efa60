// The rooms, with routes and a clock of the test's own.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {LIMITS, networkOf} from '../limits.js';
import {ENTER_SIZE, HEAD_SIZE, Kind, LARGEST_PACKET, Refusal, makePacket} from '../protocol.js';
import {Rooms} from '../rooms.js';
import {Machine} from './machine.js';

class Bench {
    now = 1000;
    routes = 0;

    /** @param {Partial<import('../limits.js').Limits>} limits */
    constructor(limits = {}) { this.rooms = new Rooms({...LIMITS, ...limits}, () => this.now); }

    /** @param {(packet: Buffer) => void} send */
    route(send, address = `192.0.2.${this.routes}`) { return {id: `route ${++this.routes}`, address, send}; }

    /** @param {string} [address] */
    machine(address) {
        const route = this.route((packet) => machine.hear(packet), address);
        /** @type {Machine} */ const machine = new Machine((packet) => this.rooms.receive(packet, route));
        return machine;
    }

    /** @param {number} size */
    room(size) {
        const host = this.machine().enter();
        return [host, ...Array.from({length: size - 1}, () => this.machine().enter(host.code))];
    }

    /**
     * @param {number} seconds
     * @param {Machine[]} awake
     */
    wait(seconds, awake = []) {
        for (let i = 0; i < 2 * seconds; i++) {
            this.now += 0.5;
            awake.forEach((machine) => machine.enter());
            this.rooms.sweep();
        }
    }
}

test('packets pass between the host and its guests, and nowhere else', () => {
    const bench = new Bench(), [host, ann, bob] = bench.room(3), others = bench.room(3);
    ann.send(host.number, 'up');
    host.send(bob.number, 'down');
    ann.send(bob.number, 'across');
    host.send(host.number, 'back');
    host.send(4, 'to nobody');
    assert.deepEqual([host.inbox, ann.inbox, bob.inbox], [[[ann.number, 'up']], [], [[host.number, 'down']]]);
    assert.deepEqual(others.flatMap((machine) => machine.inbox), []);
});

test('codes differ, and use every letter in every place', () => {
    const bench = new Bench({rooms: 1000});
    const codes = Array.from({length: 1000}, (_, i) => bench.machine(`2001:db8:${i}::1`).enter().code);
    assert.equal(new Set(codes).size, 1000);
    for (let place = 0; place < 12; place++) assert.equal(new Set(codes.map((code) => code[place])).size, 32);
});

test('nobody speaks or leaves for another, without both its key and its address', () => {
    const bench = new Bench(), [host, guest] = bench.room(2), elsewhere = bench.machine();
    elsewhere.key = guest.key;
    const sameAddress = new Machine(guest.transmit);
    for (const stranger of [elsewhere, sameAddress]) {
        stranger.send(host.number, 'forged');
        stranger.leave();
    }
    guest.send(host.number, 'true');
    assert.deepEqual(host.inbox, [[guest.number, 'true']]);
});

test('an address that has not answered gets no more than it sent, and nothing is kept of it', () => {
    const bench = new Bench(), [host] = bench.room(1);
    /** @type {Buffer[]} */ const answers = [];
    const silent = bench.route((packet) => answers.push(packet));
    const forger = new Machine((packet) => bench.rooms.receive(packet, silent));
    Object.assign(forger, {key: host.key, cookie: host.cookie}).enter(host.code);
    assert.deepEqual(answers.map((packet) => packet[0]), [Kind.CHALLENGE]);
    assert.ok(answers[0].length <= ENTER_SIZE);
    assert.deepEqual([bench.rooms.members.size, bench.rooms.networks.size], [1, 1]);
    assert.notEqual(bench.rooms.members.get(host.key)?.route, silent);
});

test('a member keeps its number when its address changes', () => {
    const bench = new Bench(), [host, guest] = bench.room(2), moved = bench.machine();
    Object.assign(moved, {key: guest.key}).enter(host.code);
    host.send(guest.number, 'there');
    assert.deepEqual([moved.number, moved.inbox.length, guest.inbox.length], [guest.number, 1, 0]);
});

test('the oldest member hosts after the host has left or fallen silent', () => {
    const bench = new Bench(), [first, second, third, fourth] = bench.room(4);
    first.leave();
    assert.deepEqual([second.host, third.host, fourth.host], [2, 2, 2]);
    bench.wait(LIMITS.patience, [third, fourth]);
    assert.equal(fourth.host, 2);
    bench.wait(1, [third, fourth]);
    fourth.send(third.number, 'hello');
    assert.deepEqual([fourth.host, third.inbox], [3, [[4, 'hello']]]);
    assert.deepEqual([second.enter().number, second.host], [5, 3]);
});

test('a host that is alone may be away for a while, and then all is forgotten', () => {
    const bench = new Bench(), [host] = bench.room(1), guest = bench.machine();
    bench.wait(LIMITS.hostPatience - 1);
    assert.equal(guest.enter(host.code).refusal, Refusal.HOST_AWAY);
    host.enter();
    assert.deepEqual([guest.enter().number, guest.host], [2, 1]);
    bench.wait(LIMITS.hostPatience + 1);
    assert.deepEqual([bench.rooms.rooms.size, bench.rooms.members.size, bench.rooms.networks.size], [0, 0, 0]);
    assert.equal(guest.enter().refusal, Refusal.NO_ROOM);
});

test('rooms, networks and the relay fill up', () => {
    const bench = new Bench({rooms: 3, roomsInNetwork: 1, membersInNetwork: 2}), home = '198.51.100.1';
    assert.equal(bench.room(LIMITS.membersInRoom + 1).at(-1)?.refusal, Refusal.ROOM_FULL);
    const {code} = bench.machine(home).enter();
    assert.equal(bench.machine(home).enter().refusal, Refusal.TOO_MANY);
    assert.deepEqual([1, 2].map(() => bench.machine(home).enter(code).refusal), [0, Refusal.TOO_MANY]);
    assert.deepEqual([1, 2].map(() => bench.machine().enter().refusal), [0, Refusal.RELAY_FULL]);
});

test('a network that tries wrong codes is slowed, and learns nothing meanwhile', () => {
    const bench = new Bench(), [host] = bench.room(1);
    const attempt = (/** @type {string} */ code) => bench.machine(`2001:db8::${bench.routes}`).enter(code).refusal;
    for (let i = 0; i < LIMITS.entries.burst; i++) assert.equal(attempt('000000000000'), Refusal.NO_ROOM);
    assert.equal(attempt(host.code), Refusal.TOO_MANY);
    bench.wait(1, [host]);
    assert.equal(attempt(host.code), 0);
});

test('sizes and rates are limited', () => {
    const bench = new Bench(), [host, guest] = bench.room(2), largest = LARGEST_PACKET - HEAD_SIZE - 4;
    host.send(guest.number, 'x'.repeat(largest + 1));
    host.send(guest.number, 'x'.repeat(largest));
    assert.deepEqual(guest.inbox.map(([, text]) => text.length), [largest]);
    for (const second of [1, 2]) {
        bench.wait(1);
        for (let i = 0; i < 1000; i++) guest.send(host.number, 'x');
        assert.equal(host.inbox.length, second * LIMITS.guestTraffic.rate / LIMITS.smallestCost);
    }
});

test('another version of the protocol is told so', () => {
    const machine = new Bench().machine();
    machine.transmit(makePacket(Kind.ENTER, machine.key, Buffer.alloc(ENTER_SIZE, 2)));
    assert.equal(machine.refusal, Refusal.VERSION);
});

test('packets of any bytes leave a room working', () => {
    const bench = new Bench(), [host, guest, noisy] = bench.room(3);
    let seed = 1;
    const draw = (/** @type {number} */ below) => (seed = seed * 48271 % 0x7FFFFFFF) % below;
    for (let i = 0; i < 20000; i++) {
        const rest = Uint8Array.from({length: draw(40)}, () => draw(2) ? draw(2) : draw(256));
        const packet = makePacket([Kind.ENTER, Kind.SEND, Kind.ROOM, Kind.DELIVER][draw(4)], noisy.key, rest);
        const cut = packet.subarray(0, draw(4) ? undefined : draw(packet.length));
        bench.now += 0.01;
        if (draw(2)) noisy.transmit(cut);
        else bench.rooms.receive(cut, bench.route((answer) => assert.ok(answer.length <= cut.length)));
    }
    host.send(guest.number, 'still here');
    assert.deepEqual(guest.inbox, [[host.number, 'still here']]);
    assert.ok(host.inbox.length > 0 && host.inbox.every(([from]) => from === noisy.number));
});

test('an IPv6 network is a /64', () => {
    assert.equal(networkOf('2001:db8::1'), networkOf('2001:0DB8:0:0:ffff:1:2:3'));
    assert.notEqual(networkOf('2001:db8::1'), networkOf('2001:db8::1:0:0:0:1'));
    assert.equal(networkOf('::ffff:192.0.2.1'), '192.0.2.1');
});
