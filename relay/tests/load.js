// Measures how many rooms of desktops one relay holds:
//
//     node tests/load.js [ROOMS] [PLAYERS] [DATAGRAMS A SECOND, EACH WAY] [BYTES]
//
// The relay is this process, and the machines are another, so the processor time that is counted is the relay's.
import {fork} from 'node:child_process';
import {once} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import {fileURLToPath} from 'node:url';
import {desktop, startLocalRelay} from './machine.js';

const WARMING = 3, MEASURING = 5; // seconds
const [rooms = 20, players = 4, rate = 60, bytes = 150] = process.argv.slice(2).map(Number);

/** @param {number} port */
async function play(port) {
    const tables = [];
    for (let i = 0; i < rooms; i++) {
        const table = [await (await desktop(port)).entered()];
        while (table.length < players) table.push(await (await desktop(port)).entered(table[0].code));
        tables.push(table);
    }
    process.send?.('playing');
    for (let due = performance.now(); process.connected; due += 1000 / rate) {
        for (const [host, ...guests] of tables) {
            host.inbox = [];
            for (const guest of guests) {
                guest.inbox = [];
                guest.send(host.number, 'x'.repeat(bytes));
                host.send(guest.number, 'x'.repeat(bytes));
            }
        }
        await sleep(Math.max(due - performance.now(), 0));
    }
}

async function measure() {
    const all = rooms * players;
    const relay = await startLocalRelay(
        {limits: {rooms, roomsInNetwork: rooms, membersInNetwork: all, entries: {rate: 1, burst: all}, away: 10}});
    const receive = relay.rooms.receive.bind(relay.rooms);
    let packets = 0;
    relay.rooms.receive = (packet, route) => ++packets > 0 && receive(packet, route);

    const machines = fork(fileURLToPath(import.meta.url), process.argv.slice(2));
    machines.send(relay.port);
    await once(machines, 'message');
    await sleep(1000 * WARMING);
    packets = 0;
    const start = process.cpuUsage();
    await sleep(1000 * MEASURING);
    const {user, system} = process.cpuUsage(start), each = (user + system) / packets, ofRoom = 2 * (players - 1) * rate;
    console.log(`${packets} of ${rooms * ofRoom * MEASURING} packets came, and each took ${each.toFixed(1)} µs. ` +
        `So one core holds ${Math.floor(1e6 / each / ofRoom)} rooms of ${players}.`);
    machines.disconnect();
    relay.stop();
}

if (process.send) process.on('message', (port) => play(Number(port)));
else await measure();
