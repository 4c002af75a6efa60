// Takes the packets of pages. Each page opens a WebSocket, and offers through it a WebRTC data channel that neither
// orders nor resends. The WebSocket carries the packets whenever the channel does not. The other end is
// web/page/relay-link.js.
import {once} from 'node:events';
import {createServer} from 'node:http';
import {isIP} from 'node:net';
import rtc from 'node-datachannel';
import {WebSocketServer} from 'ws';
import {Allowance, networkOf, plainAddress} from './limits.js';
import {LARGEST_PACKET} from './protocol.js';

const CLOSED_ON_PURPOSE = [1000, 1001]; // a WebSocket's codes for a normal end, and for a page that was left
const SCTP_BUFFER = 64 << 10; // bytes. `bufferedAmount` does not count what waits in it
const HOST_PRIORITY = 2130706431; // ICE's highest

/** @typedef {import('./relay.js').Settings} Settings */
/** @typedef {import('./rooms.js').Rooms} Rooms */

/**
 * Writes an offer anew from the few values that a data channel needs, or returns null. Its candidates are left out,
 * so the relay sends only to an address from which the browser has called it.
 * @param {string} offer
 */
export function plainOffer(offer) {
    const lines = [
        /^a=mid:\w{1,32}$/m, /^a=ice-ufrag:[\w+/]{4,256}$/m, /^a=ice-pwd:[\w+/]{22,256}$/m,
        /^a=fingerprint:sha-256 (?:[\dA-F]{2}:){31}[\dA-F]{2}$/im,
    ].map((pattern) => pattern.exec(offer)?.[0]);
    if (lines.includes(undefined)) return null;
    return [
        'v=0', 'o=- 0 0 IN IP4 0.0.0.0', 's=-', 't=0 0', 'm=application 9 UDP/DTLS/SCTP webrtc-datachannel',
        'c=IN IP4 0.0.0.0', ...lines, 'a=setup:actpass', 'a=sctp-port:5000', '',
    ].join('\r\n');
}

/** One page's connection. It is a Route. */
class Browser {
    /** @type {import('node-datachannel').PeerConnection | null} */ peer = null;
    /** @type {import('node-datachannel').DataChannel | null} */ channel = null;
    usesChannel = false; // its last packet came that way
    traffic = new Allowance();

    /**
     * @param {import('ws').WebSocket} socket
     * @param {{id: string, address: string, ownAddress: string}} ends
     * @param {Rooms} rooms
     * @param {Settings} settings
     */
    constructor(socket, {id, address, ownAddress}, rooms, settings) {
        this.socket = socket;
        this.id = id;
        this.address = address;
        this.ownAddress = ownAddress;
        this.rooms = rooms;
        this.settings = settings;
        this.heardAt = rooms.clock(); // as a member
        socket.on('message', (/** @type {Buffer} */ message, isBinary) => {
            if (isBinary) this.receive(message, false);
            else this.answer(message.toString());
        });
        socket.on('error', () => socket.terminate());
        socket.on('close', (code) => {
            this.channel?.close();
            this.peer?.close();
            if (CLOSED_ON_PURPOSE.includes(code)) rooms.hangUp(this);
        });
    }

    /**
     * @param {Buffer} packet
     * @param {boolean} byChannel
     */
    receive(packet, byChannel) {
        const {limits, clock} = this.rooms;
        if (!this.traffic.take(Math.max(packet.length, limits.smallestCost), limits.hostTraffic, clock())) return;
        this.usesChannel = byChannel;
        if (this.rooms.receive(packet, this)) this.heardAt = clock();
    }

    /**
     * A packet that would have to wait is dropped, since the game has a newer one by then.
     * @param {Buffer} packet
     */
    send(packet) {
        const {channel, socket} = this, {backlog} = this.rooms.limits;
        if (!this.usesChannel || !channel?.isOpen()) {
            if (socket.readyState === socket.OPEN && socket.bufferedAmount <= backlog) socket.send(packet);
        } else if (channel.bufferedAmount() <= backlog) {
            try {
                channel.sendMessageBinary(packet);
            } catch {
                this.usesChannel = false; // the library's own thread has just closed it
            }
        }
    }

    /** @param {string} text */
    answer(text) {
        const offer = plainOffer(text), port = this.settings.port + 1;
        if (!offer || this.peer) return this.socket.terminate();
        try {
            this.peer = new rtc.PeerConnection(this.id, {
                iceServers: [], bindAddress: this.settings.address, maxMessageSize: LARGEST_PACKET,
                enableIceUdpMux: true, portRangeBegin: port, portRangeEnd: port,
            });
            this.peer.onLocalDescription((sdp) => {
                const own = `a=candidate:1 1 UDP ${HOST_PRIORITY} ${this.ownAddress} ${port} typ host\r\n`;
                this.socket.send(sdp.replace(/^a=(candidate|end-of-candidates).*\r\n/gm, '') + own);
            });
            this.peer.onDataChannel((channel) => this.adopt(channel));
            this.peer.setRemoteDescription(offer, 'offer');
        } catch (error) {
            console.warn(`warning: no data channel on UDP port ${port}, so a page keeps to its WebSocket: ${error}`);
        }
    }

    /** @param {import('node-datachannel').DataChannel} channel */
    adopt(channel) {
        if (this.channel) return this.socket.terminate();
        this.channel = channel;
        channel.onMessage((message) => {
            if (typeof message !== 'string') this.receive(Buffer.from(new Uint8Array(message)), true);
        });
    }
}

/**
 * A proxy adds the address that it saw at the end of the header. The rest is the client's to make up.
 * @param {import('node:http').IncomingMessage} request
 * @param {Settings} settings
 */
function clientOf(request, {proxyPort}) {
    const forwarded = String(request.headers['x-forwarded-for']).split(',').at(-1)?.trim() ?? '';
    return proxyPort && isIP(forwarded) ? forwarded : request.socket.remoteAddress ?? '';
}

/** Counts the open sockets of each network. */
class Census {
    /** @type {Map<string, number>} */ counts = new Map();

    /** @param {number} most */
    constructor(most) { this.most = most; }

    /**
     * Returns whether the socket may stay, and otherwise closes it.
     * @param {import('node:stream').Duplex} socket
     * @param {string} address
     */
    admit(socket, address) {
        const network = networkOf(address), count = () => this.counts.get(network) ?? 0;
        if (count() >= this.most) {
            socket.destroy();
            return false;
        }
        this.counts.set(network, count() + 1);
        socket.once('close', () => count() > 1 ? this.counts.set(network, count() - 1) : this.counts.delete(network));
        return true;
    }
}

/**
 * Resolves to the function that stops it.
 * @param {Rooms} rooms
 * @param {Settings} settings
 */
export async function serveBrowsers(rooms, settings) {
    const {limits} = rooms, {proxyPort} = settings, census = new Census(limits.membersInNetwork);
    const sockets = new WebSocketServer({noServer: true, maxPayload: limits.offer, clientTracking: false});
    /** @type {Set<Browser>} */ const browsers = new Set();
    let count = 0;
    rtc.setSctpSettings({sendBufferSize: SCTP_BUFFER});

    const server = createServer({requestTimeout: 1000 * limits.patience, connectionsCheckingInterval: 1000},
        (_, response) => response.writeHead(200, {'Content-Type': 'text/plain'}).end('This is a Scoria relay.\n'));
    server.maxConnections = limits.rooms * limits.membersInRoom;
    server.timeout = 1000 * limits.patience;
    if (!proxyPort) server.on('connection', (socket) => census.admit(socket, socket.remoteAddress ?? ''));
    server.on('upgrade', (request, stream, head) => {
        const address = clientOf(request, settings);
        const ownAddress = settings.publicAddress ?? plainAddress(request.socket.localAddress ?? '');
        if (proxyPort && !census.admit(stream, address)) return;
        sockets.handleUpgrade(request, stream, head, (socket) => {
            const browser = new Browser(socket, {id: `browser ${++count}`, address, ownAddress}, rooms, settings);
            browsers.add(browser);
            socket.on('close', () => browsers.delete(browser));
        });
    });
    await once(server.listen(proxyPort ?? settings.port, proxyPort ? '127.0.0.1' : settings.address), 'listening');
    server.on('error', (error) => console.warn(`warning: ${error.message}`));

    const sweeper = setInterval(() => {
        for (const {heardAt, socket} of browsers) if (rooms.clock() - heardAt > limits.patience) socket.terminate();
    }, 1000);
    return () => {
        clearInterval(sweeper);
        for (const {socket} of browsers) socket.terminate();
        server.closeAllConnections();
        server.close();
    };
}
