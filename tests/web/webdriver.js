// Firefox and WebKitGTK, each on an X server of its own. Playwright drives only its own builds of these, so this speaks
// WebDriver: to WebKit over HTTP, and to Firefox over its Marionette socket, which takes the same commands.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {connect, createServer} from 'node:net';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {PATIENCE, scratch} from './rig.js';

// Each command's name in Marionette, and its method and path in HTTP.
const COMMANDS = {
    go: ['Navigate', 'POST', 'url'],
    run: ['ExecuteScript', 'POST', 'execute/sync'],
    act: ['PerformActions', 'POST', 'actions'],
    screenshot: ['TakeScreenshot', 'GET', 'screenshot'],
};

// With no name lookups, nothing but the test's own address can be reached.
const FIREFOX_PREFERENCES = {
    'marionette.port': 0,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'app.normandy.enabled': false,
    'extensions.update.enabled': false,
    'dom.push.connection.enabled': false,
    'dom.ipc.processPrelaunch.enabled': false,
    'browser.newtabpage.enabled': false,
    'browser.startup.page': 0,
    'webgl.force-enabled': true,
};

// Resolves to the first answer that is not false or empty.
export async function eventually(ask, what = ask) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
        const answer = await ask();
        if (answer) return answer;
    }
    throw new Error(`never: ${what}`);
}

// A home folder and a display, and a way to start programs in them. All end with the test.
async function createDesktop(test) {
    const home = mkdtempSync(scratch('home-')), children = [];
    const env = {PATH: process.env.PATH, HOME: home, NO_AT_BRIDGE: '1', GIO_USE_VFS: 'local'};
    const start = (program, commandLine, stdio = 'ignore') => {
        children.unshift(spawn(program, commandLine, {env, stdio, detached: true}));
        return children[0];
    };
    test.after(async () => {
        for (const child of children.filter(({pid, exitCode, signalCode}) => pid && exitCode === null && !signalCode)) {
            process.kill(-child.pid); // with the processes that it has started
            await once(child, 'exit');
        }
        rmSync(home, {recursive: true, maxRetries: 10});
    });
    const server = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1024x768x24', '-nolisten', 'tcp'],
        ['ignore', 'pipe', 'ignore']);
    env.DISPLAY = `:${String(await once(server.stdout, 'data')).trim()}`;
    return {home, start};
}

// A Marionette message is its length, a colon and JSON.
async function* messagesOf(socket) {
    let bytes = Buffer.alloc(0);
    for await (const chunk of socket) {
        bytes = Buffer.concat([bytes, chunk]);
        const start = bytes.indexOf(':') + 1, end = start + parseInt(bytes.subarray(0, start));
        if (!start || bytes.length < end) continue;
        yield JSON.parse(bytes.subarray(start, end));
        bytes = bytes.subarray(end);
    }
}

// This and the next resolve to a function that sends one of COMMANDS, and resolves to its value.
export async function startFirefox(test) {
    const {home, start} = await createDesktop(test), portFile = join(home, 'MarionetteActivePort');
    writeFileSync(join(home, 'user.js'), Object.entries(FIREFOX_PREFERENCES)
        .map(([name, value]) => `user_pref("${name}", ${value});\n`).join(''));
    start('firefox-esr', ['--marionette', '--no-remote', '--width', '500', '--height', '400', '--profile', home]);
    const port = await eventually(() => existsSync(portFile) && Number(readFileSync(portFile, 'utf8')));
    const socket = connect(port, '127.0.0.1'), messages = messagesOf(socket);
    test.after(() => socket.destroy());
    await messages.next(); // a greeting

    const send = async (name, parameters) => {
        const text = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
        socket.write(`${Buffer.byteLength(text)}:${text}`);
        const [, , error, result] = (await messages.next()).value;
        if (error) throw new Error(`${name}: ${error.message}`);
        return result?.value;
    };
    await send('NewSession', {});
    return (command, parameters = {}) => send(COMMANDS[command][0], parameters);
}

async function freePort() {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const {port} = server.address();
    await once(server.close(), 'close');
    return port;
}

export async function startWebKit(test) {
    const {start} = await createDesktop(test), port = await freePort();
    start('WebKitWebDriver', ['--host=127.0.0.1', `--port=${port}`]);
    const send = async (method, path, parameters) => {
        const response = await fetch(`http://127.0.0.1:${port}/${path}`, {method, body: JSON.stringify(parameters)});
        const {value} = await response.json();
        if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
        return value;
    };
    await eventually(() => send('GET', 'status').catch(() => false));
    const {sessionId} = await send('POST', 'session', {capabilities: {}});
    return (command, parameters) => send(COMMANDS[command][1], `session/${sessionId}/${COMMANDS[command][2]}`, parameters);
}
