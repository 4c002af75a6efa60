// How much one machine, one network and the whole relay may use. docs/relay.md lists the same numbers.
import {isIPv4} from 'node:net';

export const LIMITS = Object.freeze({
    rooms: 100,
    membersInRoom: 16,
    membersInNetwork: 64, // also its connections by TCP
    roomsInNetwork: 16,
    entries: {rate: 1, burst: 60}, // a network's tries to open or enter a room, each second

    // Bytes. Each packet counts as `smallestCost` or more.
    guestTraffic: {rate: 256 << 10, burst: 256 << 10},
    hostTraffic: {rate: 2 << 20, burst: 2 << 20},
    smallestCost: 512,
    backlog: 16 << 10, // waiting for one browser, beyond which its packets are dropped
    offer: 8 << 10, // a browser's offer of a data channel

    // Seconds of silence.
    away: 2, // after which a host takes no new guests, and a guest does not count as its heir
    patience: 10, // after which a member is given up
    hostPatience: 120, // the same for a host with no heir, whose player may be in another app, sending the link
});

/** @typedef {{[Name in keyof typeof LIMITS]: typeof LIMITS[Name] extends number ? number : Rate}} Limits */
/** @typedef {{rate: number, burst: number}} Rate */

/** A token bucket, which starts full. */
export class Allowance {
    spent = 0;
    time = 0;

    /**
     * Returns whether there was enough left.
     * @param {number} cost
     * @param {Rate} limit
     * @param {number} now seconds
     */
    take(cost, limit, now) {
        this.spent = Math.max(this.spent - (now - this.time) * limit.rate, 0);
        this.time = now;
        if (this.spent + cost > limit.burst) return false;
        this.spent += cost;
        return true;
    }
}

/**
 * Writes an IPv4 address plainly, though a socket of both families reports it in IPv6's form.
 * @param {string} address
 */
export const plainAddress = (address) => address.replace(/^::ffff:(?=\d+\.)/i, '');

/**
 * What the limits count as one network: an IPv4 address, or the /64 of an IPv6 one.
 * @param {string} address
 */
export function networkOf(address) {
    const plain = plainAddress(address);
    if (isIPv4(plain)) return plain;
    const [before, after = []] = plain.split('::').map((half) => half ? half.split(':') : []);
    const zeros = Array(Math.max(8 - before.length - after.length, 0)).fill('0');
    return [...before, ...zeros, ...after].slice(0, 4).map((group) => parseInt(group, 16).toString(16)).join(':');
}
