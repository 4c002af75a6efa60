// A relay: the rooms, and the two ways into them.
//
//     const relay = await startRelay({address: '127.0.0.1', port: 7470});
//     relay.stop();
import {serveBrowsers} from './browsers.js';
import {serveDesktops} from './desktops.js';
import {LIMITS} from './limits.js';
import {Rooms} from './rooms.js';

const SWEEP_INTERVAL = 250; // ms

/**
 * @typedef {object} Settings
 * @property {string} address to listen on
 * @property {number} port for desktops by UDP and for WebSockets by TCP. Data channels use the next, by UDP
 * @property {number} [proxyPort] takes WebSockets at this port of 127.0.0.1 instead, from a proxy
 * @property {string} [publicAddress] at which browsers reach this machine
 * @property {Partial<import('./limits.js').Limits>} [limits]
 */

/** @param {Settings} settings */
export async function startRelay(settings) {
    const rooms = new Rooms({...LIMITS, ...settings.limits}, () => performance.now() / 1000);
    const stopDesktops = await serveDesktops(rooms, settings);
    const stopBrowsers = await serveBrowsers(rooms, settings).catch((error) => {
        stopDesktops();
        throw error;
    });
    const sweeper = setInterval(() => rooms.sweep(), SWEEP_INTERVAL);
    const stop = () => {
        clearInterval(sweeper);
        stopBrowsers();
        stopDesktops();
    };
    return {rooms, stop};
}
