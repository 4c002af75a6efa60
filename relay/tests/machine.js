// What the tests and the load test share: a relay on loopback, and a machine's side of the protocol.
import {randomBytes, randomInt} from 'node:crypto';
import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import {COOKIE_SIZE, HEAD_SIZE, Kind, NEW_ROOM, VERSION, makePacket, uint32} from '../protocol.js';
import {startRelay} from '../relay.js';

export const LOOPBACK = '127.0.0.1';
const PATIENCE = 30000; // ms; only a failing test waits that long

/** An even port below those that the system hands out. */
export const somePort = () => 2 * randomInt(10000, 16000);

/** @param {Partial<import('../relay.js').Settings>} settings */
export async function startLocalRelay(settings = {}) {
    for (;;) {
        const port = somePort();
        try {
            const relay = await startRelay({address: LOOPBACK, port, ...settings});
            return {...relay, port, url: `ws://${LOOPBACK}:${settings.proxyPort ?? port}`};
        } catch (error) {
            if (settings.proxyPort || /** @type {NodeJS.ErrnoException} */ (error).code !== 'EADDRINUSE') throw error;
        }
    }
}

/** @param {() => unknown} condition */
export async function until(condition) {
    for (const end = Date.now() + PATIENCE; !(await condition()); await sleep(5)) {
        if (Date.now() > end) throw new Error(`never: ${condition}`);
    }
}

export class Machine {
    key = randomBytes(8).readBigUInt64LE();
    /** @type {Uint8Array} */ cookie = new Uint8Array(COOKIE_SIZE);
    code = NEW_ROOM;
    number = 0;
    host = 0;
    refusal = 0;
    /** @type {[from: number, text: string][]} */ inbox = [];

    /** @param {(packet: Buffer) => void} transmit */
    constructor(transmit) { this.transmit = transmit; }

    /** @param {Buffer} packet */
    hear(packet) {
        const rest = packet.subarray(HEAD_SIZE);
        if (packet.readBigUInt64LE(1) !== this.key) throw new Error('a packet has come with another\'s key');
        if (packet[0] === Kind.DELIVER) this.inbox.push([rest.readUInt32LE(), rest.toString('latin1', 4)]);
        if (packet[0] === Kind.REFUSE) this.refusal = rest[0];
        if (packet[0] === Kind.ROOM) {
            [this.number, this.host] = [rest.readUInt32LE(0), rest.readUInt32LE(4)];
            this.code = rest.toString('latin1', 8);
        }
        if (packet[0] !== Kind.CHALLENGE) return;
        this.cookie = rest;
        this.enter();
    }

    enter(code = this.code) {
        this.code = code;
        this.refusal = 0;
        this.transmit(makePacket(Kind.ENTER, this.key, Uint8Array.of(VERSION), this.cookie, Buffer.from(code)));
        return this;
    }

    async entered(code = this.code) {
        this.enter(code);
        await until(() => this.number || this.refusal);
        return this;
    }

    /**
     * @param {number} to
     * @param {string} text
     */
    send(to, text) { this.transmit(makePacket(Kind.SEND, this.key, uint32(to), Buffer.from(text, 'latin1'))); }

    leave() { this.transmit(makePacket(Kind.LEAVE, this.key)); }
}

/**
 * Its socket does not keep the process alive.
 * @param {number} port
 */
export async function desktop(port, from = LOOPBACK) {
    const socket = createSocket('udp4').unref(), machine = new Machine((packet) => socket.send(packet, port, LOOPBACK));
    socket.on('message', (packet) => machine.hear(packet));
    await once(socket.bind(0, from), 'listening');
    return machine;
}
