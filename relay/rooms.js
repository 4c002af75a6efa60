// The rooms: who is in each, who hosts it, and where a packet goes. It has no socket and no clock of its own.
import {createHmac, randomBytes, timingSafeEqual} from 'node:crypto';
import {Allowance, networkOf} from './limits.js';
import {
    COOKIE_SIZE, ENTER_SIZE, HEAD_SIZE, Kind, LARGEST_PACKET, NEW_ROOM, Refusal, VERSION, makePacket, randomCode, uint32,
} from './protocol.js';

const COOKIE_LIFE = 60; // seconds, at most

/**
 * The way back to whoever sent a packet.
 * @typedef {object} Route
 * @property {string} id the same for each packet from one UDP address, or from one browser's connection
 * @property {string} address the IP address, as networkOf takes it
 * @property {(packet: Buffer) => void} send
 */

/**
 * @typedef {{members: number, rooms: number, entries: Allowance}} Network
 * @typedef {{code: string, members: Member[], lastNumber: number, opener: Network}} Room the oldest member hosts
 * @typedef {object} Member
 * @property {bigint} key
 * @property {number} number never given twice in its room, so a later host always has a higher one
 * @property {Room} room
 * @property {Route} route
 * @property {Network} network
 * @property {Allowance} traffic
 * @property {number} heardAt
 */

export class Rooms {
    /** @type {Map<string, Room>} */ rooms = new Map();
    /** @type {Map<bigint, Member>} */ members = new Map();
    /** @type {Map<string, Network>} */ networks = new Map();
    secret = randomBytes(32);

    /**
     * @param {import('./limits.js').Limits} limits
     * @param {() => number} clock in seconds
     */
    constructor(limits, clock) {
        this.limits = limits;
        this.clock = clock;
    }

    /**
     * Returns whether the packet was a member's. It may write in the packet.
     * @param {Buffer} packet
     * @param {Route} route
     */
    receive(packet, route) {
        if (packet.length < HEAD_SIZE || packet.length > LARGEST_PACKET) return false;
        const key = packet.readBigUInt64LE(1), member = this.members.get(key);
        if (member?.route.id !== route.id) {
            if (packet[0] === Kind.ENTER) this.#meetStranger(packet, key, route);
            return false;
        }
        const {hostTraffic, guestTraffic, smallestCost} = this.limits;
        const limit = member === member.room.members[0] ? hostTraffic : guestTraffic;
        member.heardAt = this.clock();
        if (packet[0] === Kind.LEAVE) this.#remove(member);
        else if (!member.traffic.take(Math.max(packet.length, smallestCost), limit, member.heardAt)) return true;
        else if (packet[0] === Kind.SEND) this.#forward(packet, member);
        else if (packet[0] === Kind.ENTER) this.#describeRoom(member);
        return true;
    }

    /**
     * Takes out whoever is at the end of a route that has been closed on purpose.
     * @param {Route} route
     */
    hangUp(route) {
        for (const member of this.members.values()) if (member.route.id === route.id) this.#remove(member);
    }

    /** Gives up the silent. Call it a few times a second. */
    sweep() {
        const {away, patience, hostPatience, entries} = this.limits, now = this.clock();
        for (const {members: [host, ...guests]} of this.rooms.values()) {
            for (const guest of guests) if (now - guest.heardAt > patience) this.#remove(guest);
            const hasHeir = guests.some((guest) => now - guest.heardAt <= away);
            if (now - host.heardAt > (hasHeir ? patience : hostPatience)) this.#remove(host);
        }
        for (const [name, network] of this.networks) {
            const isRested = now - network.entries.time > network.entries.spent / entries.rate;
            if (isRested && !network.members && !network.rooms) this.networks.delete(name);
        }
    }

    // ---- Members

    /**
     * Guests talk only with the host. The relay writes the sender's number, so nobody can pass for another.
     * @param {Buffer} packet
     * @param {Member} sender
     */
    #forward(packet, sender) {
        if (packet.length <= HEAD_SIZE + 4) return;
        const {members} = sender.room, number = packet.readUInt32LE(HEAD_SIZE);
        const receiver = members.find((member) => member.number === number);
        if (!receiver || (sender === members[0]) === (receiver === members[0])) return;
        packet[0] = Kind.DELIVER;
        packet.writeBigUInt64LE(receiver.key, 1);
        packet.writeUInt32LE(sender.number, HEAD_SIZE);
        receiver.route.send(packet);
    }

    /** @param {Member} member */
    #describeRoom({key, number, room, route}) {
        route.send(makePacket(Kind.ROOM, key, uint32(number), uint32(room.members[0].number), Buffer.from(room.code)));
    }

    /** @param {Member} member */
    #remove(member) {
        const {room} = member, place = room.members.indexOf(member);
        room.members.splice(place, 1);
        this.members.delete(member.key);
        member.network.members--;
        if (place === 0) room.members.forEach((other) => this.#describeRoom(other));
        if (room.members.length > 0) return;
        this.rooms.delete(room.code);
        room.opener.rooms--;
    }

    // ---- Strangers

    /**
     * Nothing is kept of a machine until it has shown the cookie that was sent to its address.
     * @param {Buffer} packet
     * @param {bigint} key
     * @param {Route} route
     */
    #meetStranger(packet, key, route) {
        const refuse = (/** @type {number} */ why) => route.send(makePacket(Kind.REFUSE, key, Uint8Array.of(why)));
        if (packet.length < ENTER_SIZE) return;
        if (packet[HEAD_SIZE] !== VERSION) return refuse(Refusal.VERSION);

        const codeAt = HEAD_SIZE + 1 + COOKIE_SIZE, period = Math.floor(this.clock() / COOKIE_LIFE);
        const hash = createHmac('sha256', this.secret).update(`${period} ${key} ${route.id}`).digest();
        const cookie = hash.subarray(0, COOKIE_SIZE);
        if (!timingSafeEqual(cookie, packet.subarray(HEAD_SIZE + 1, codeAt)))
            return route.send(makePacket(Kind.CHALLENGE, key, cookie));

        const known = this.members.get(key); // whose address has changed, or whose browser has reconnected
        const outcome = known ?? this.#admit(key, route, packet.toString('latin1', codeAt, ENTER_SIZE));
        if (typeof outcome === 'number') return refuse(outcome);
        outcome.route = route;
        outcome.heardAt = this.clock();
        this.#describeRoom(outcome);
    }

    /**
     * @param {bigint} key
     * @param {Route} route
     * @param {string} code
     * @returns {Member | number} or a Refusal
     */
    #admit(key, route, code) {
        const {limits} = this, now = this.clock(), name = networkOf(route.address);
        const network = this.networks.get(name) ?? {members: 0, rooms: 0, entries: new Allowance()};
        this.networks.set(name, network);
        if (!network.entries.take(1, limits.entries, now) || network.members >= limits.membersInNetwork)
            return Refusal.TOO_MANY;

        const room = code === NEW_ROOM ? this.#openRoom(network) : this.rooms.get(code) ?? Refusal.NO_ROOM;
        if (typeof room === 'number') return room;
        if (room.members.length >= limits.membersInRoom) return Refusal.ROOM_FULL;
        if (room.members.length > 0 && now - room.members[0].heardAt > limits.away) return Refusal.HOST_AWAY;

        const member = {key, number: ++room.lastNumber, room, route, network, traffic: new Allowance(), heardAt: now};
        room.members.push(member);
        this.members.set(key, member);
        network.members++;
        return member;
    }

    /**
     * @param {Network} opener
     * @returns {Room | number} or a Refusal
     */
    #openRoom(opener) {
        if (this.rooms.size >= this.limits.rooms) return Refusal.RELAY_FULL;
        if (opener.rooms >= this.limits.roomsInNetwork) return Refusal.TOO_MANY;
        let code = randomCode();
        while (this.rooms.has(code)) code = randomCode();
        const room = {code, members: [], lastNumber: 0, opener};
        this.rooms.set(code, room);
        opener.rooms++;
        return room;
    }
}
