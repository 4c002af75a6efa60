// Takes the packets of desktop programs, by UDP.
import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {isIPv6} from 'node:net';

const SOCKET_BUFFER = 4 << 20; // bytes, to ride out a pause of the relay. The system may grant fewer

/**
 * Resolves to the function that stops it.
 * @param {import('./rooms.js').Rooms} rooms
 * @param {import('./relay.js').Settings} settings
 */
export async function serveDesktops(rooms, {address, port}) {
    const family = isIPv6(address) ? 6 : 4;
    const socket = createSocket({
        type: `udp${family}`,
        recvBufferSize: SOCKET_BUFFER,
        sendBufferSize: SOCKET_BUFFER,
        lookup: (numeric, _, found) => found(null, numeric, family), // the usual one would defer every send
    });
    socket.on('message', (packet, from) => {
        if (from.port === 0) return; // nothing can be sent there
        rooms.receive(packet, {
            id: `${from.address} ${from.port}`,
            address: from.address,
            send: (answer) => socket.send(answer, from.port, from.address),
        });
    });
    const listening = once(socket, 'listening');
    socket.bind(port, address);
    await listening.catch((error) => {
        socket.close();
        throw error;
    });
    socket.on('error', () => {}); // it concerns one datagram, which is lost
    return () => { socket.close(); };
}
