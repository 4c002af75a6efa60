// The relay's command line. See docs/relay.md.
import {isIP} from 'node:net';
import {parseArgs} from 'node:util';
import {LIMITS} from './limits.js';
import {startRelay} from './relay.js';

const USUAL_PORT = 7470; // as in src/platform/relay_link.c
const LAST_PORT = 65534; // data channels take the next
const USAGE = `Usage: node main.js [OPTIONS]

  --address IP         Listen only on this address; :: is all of IPv6 and IPv4 [0.0.0.0]
  --port N             Take desktops at UDP N, WebSockets at TCP N, and data channels at UDP N + 1 [${USUAL_PORT}]
  --public-address IP  Tell browsers to send here, if the machine is behind NAT or a proxy
  --proxy-port N       Take WebSockets only at 127.0.0.1:N, from a proxy that sets X-Forwarded-For
  --rooms N            Hold at most this many rooms [${LIMITS.rooms}]`;

/** Returns null if the command line asks for help. */
function readSettings() {
    const text = /** @type {const} */ ({type: 'string'});
    const {values} = parseArgs({options: {
        'address': text, 'port': text, 'public-address': text, 'proxy-port': text, 'rooms': text,
        'help': {type: 'boolean'},
    }});
    const number = (/** @type {'port' | 'proxy-port' | 'rooms'} */ name) => {
        const given = values[name];
        if (given === undefined) return undefined;
        if (/^[1-9]\d*$/.test(given) && Number(given) <= LAST_PORT) return Number(given);
        throw new Error(`--${name} ${given}: expected a whole number from 1 to ${LAST_PORT}`);
    };
    const address = (/** @type {'address' | 'public-address'} */ name) => {
        const given = values[name];
        if (given === undefined || isIP(given)) return given;
        throw new Error(`--${name} ${given}: expected an IP address`);
    };
    if (values['proxy-port'] && !values['public-address'])
        throw new Error('--proxy-port needs --public-address, since data channels do not pass through the proxy');
    return values.help ? null : {
        address: address('address') ?? '0.0.0.0',
        port: number('port') ?? USUAL_PORT,
        proxyPort: number('proxy-port'),
        publicAddress: address('public-address'),
        limits: {rooms: number('rooms') ?? LIMITS.rooms},
    };
}

try {
    const settings = readSettings();
    if (settings) {
        await startRelay(settings);
        const {address, port, proxyPort} = settings, web = proxyPort ? `127.0.0.1:${proxyPort}` : port;
        console.log(`Relaying on ${address}: desktops at UDP ${port}, data channels at UDP ${port + 1}, ` +
            `WebSockets at TCP ${web}`);
    } else {
        console.log(USAGE);
    }
} catch (error) {
    console.error(`relay: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 2;
}
