// The packets between a machine and the relay, which are the same by UDP, data channel and WebSocket. The other end
// is src/net/relay.c. Each packet starts with its kind and the machine's key: 8 random bytes that only it and the
// relay know. Numbers are little-endian.
import {randomBytes} from 'node:crypto';

export const VERSION = 1;

export const Kind = Object.freeze({
    // To the relay. ENTER is repeated for as long as the machine stays. With a code of zeros it opens a new room.
    ENTER: 0xA0, // u8 version, cookie, code
    SEND: 0xA1, // u32 the receiver's number, a datagram
    LEAVE: 0xA2,

    // From the relay. No answer to ENTER is longer than it.
    CHALLENGE: 0xB0, // the cookie to enter with, which proves that the machine receives at its address
    ROOM: 0xB1, // u32 the machine's number, u32 the host's, code
    DELIVER: 0xB2, // u32 the sender's number, a datagram
    REFUSE: 0xB3, // u8 a Refusal
});

export const Refusal = Object.freeze({VERSION: 1, NO_ROOM: 2, ROOM_FULL: 3, RELAY_FULL: 4, TOO_MANY: 5, HOST_AWAY: 6});

// Bytes.
export const KEY_SIZE = 8, COOKIE_SIZE = 8, CODE_SIZE = 12;
export const HEAD_SIZE = 1 + KEY_SIZE;
export const ENTER_SIZE = HEAD_SIZE + 1 + COOKIE_SIZE + CODE_SIZE;
export const LARGEST_PACKET = 1200;

export const NEW_ROOM = '\0'.repeat(CODE_SIZE);
const CODE_LETTERS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ'; // Crockford's base 32, in which no two look alike

/** A code of 60 random bits. */
export function randomCode() {
    return [...randomBytes(CODE_SIZE)].map((byte) => CODE_LETTERS[byte % CODE_LETTERS.length]).join('');
}

/**
 * @param {number} kind
 * @param {bigint} key
 * @param {...Uint8Array} fields
 */
export function makePacket(kind, key, ...fields) {
    const packet = Buffer.concat([Buffer.alloc(HEAD_SIZE, kind), ...fields]);
    packet.writeBigUInt64LE(key, 1);
    return packet;
}

/** @param {number} value */
export function uint32(value) {
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32LE(value);
    return bytes;
}
