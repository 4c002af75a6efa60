// Loads the game, and starts it at the player's first gesture, since a browser allows no sound before one.
import createProgram from 'program'; // what Emscripten makes: see cmake/MakePages.cmake
import {Autosave, RUNNING_SAVE, STORED_SAVE} from './autosave.js';
import {element, showCover, showMessage, showTitle} from './cover.js';
import {download} from './download.js';
import {Files} from './files.js';
import {FLOAT_TARGETS, Host, setFullscreen} from './host.js';
import {GameStorage} from './storage.js';

const OPENED = '/opened/'; // the folder for a file that the player has chosen
const RECORDING_SIGNATURE = 'ScoriaRc';
const DAMAGED = 'The game\'s data is damaged.';
const MOST_LINES = 12; // of what the program has printed, shown after a failure

// A module that uses one vector instruction: (func (result v128) (i8x16.splat (i32.const 0)))
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

let program, files, autosave, host;
let printed = [];

class Refusal extends Error {
    constructor(message, detail = '') {
        super(message);
        this.detail = detail;
    }
}

function fail(message, detail) {
    host?.stop();
    showMessage(message, detail);
    showCover('reload', ...(autosave?.hasUnstoredGame ? ['salvage'] : []));
}

// Reloading would throw away a game that is only in memory.
function quit() {
    if (autosave.hasUnstoredGame) fail(autosave.outcome());
    else location.reload();
}

function print(line) {
    console.warn(line);
    printed = [...printed.slice(1 - MOST_LINES), line];
}

// ---- Loading

function checkBrowser() {
    const context = document.createElement('canvas').getContext('webgl2');
    if (!FLOAT_TARGETS.some((name) => context?.getExtension(name))) {
        throw new Refusal('This game needs WebGL2, which this browser does not offer.',
            'Turn on hardware acceleration in its settings, or try a current browser.');
    }
    context.getExtension('WEBGL_lose_context')?.loseContext();
    if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
        throw new Refusal('This game needs WebAssembly with SIMD, which this browser does not offer.');
    }
    if (!globalThis.DecompressionStream) {
        throw new Refusal('This game needs DecompressionStream, which this browser does not offer.',
            'Try a current browser.');
    }
}

async function inflate(pack) {
    const stream = new Blob([pack]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Uint8Array(await new Response(stream).arrayBuffer().catch(() => {
        throw new Refusal(DAMAGED, 'game.pack: it is cut short, altered, or not a Scoria pack');
    }));
}

async function load() {
    const [description] = await download(['game.json'], () => {});
    const {id, title, relay = ''} = JSON.parse(new TextDecoder().decode(description));
    showTitle(title);
    checkBrowser();

    const [wasmBinary, pack, font] = await download(['game.wasm', 'game.pack', 'font.ttf'],
        (share) => { element('bar').value = share; });
    const storage = new GameStorage({id, title});
    files = new Files(storage);
    files.hold('font.ttf', font);
    files.hold('game.pack', await inflate(pack));
    program = await createProgram({wasmBinary, files, print, printErr: print, locateFile: (name) => name});
    if (!program._sc_web_unpack()) throw new Refusal(DAMAGED, printed.join('\n'));
    files.forget('game.pack');
    autosave = new Autosave(program, files, storage);
    program.page = host = new Host(program, autosave, relay, quit);
}

// ---- Starting

// Safari keeps the storage of another site's iframe only in memory.
function hasFleetingStorage() {
    return navigator.vendor.startsWith('Apple') && [...location.ancestorOrigins ?? []].some((outer) => outer !== origin);
}

function offerStart() {
    const isInvited = host.online.relayUrl && host.online.invitation;
    showCover('start', 'files', ...(autosave.stored ? ['continue', 'download'] : []), ...(isInvited ? ['join'] : []));
    element('fullscreen').hidden = !document.fullscreenEnabled;
}

// Returns what the program printed.
function run(...commandLine) {
    printed = [];
    program.callMain(commandLine);
    return printed.join('\n').replaceAll(OPENED, '');
}

// Starts a new game, or goes on from a save.
function play(...save) {
    const complaint = run('play', RUNNING_SAVE, ...save);
    if (host.isRunning) return;
    showMessage(save.length ? 'The save cannot be used.' : 'The game cannot start.', complaint);
    offerStart();
}

function goOn() {
    autosave.goOnFromStored();
    play(STORED_SAVE);
}

// The player's own game is set aside meanwhile, so it is the stored one if there is any.
function join() {
    (autosave.stored ? goOn : play)();
    if (host.isRunning) program._sc_web_accept_invitation();
}

async function open(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isRecording = String.fromCharCode(...bytes.subarray(0, RECORDING_SIGNATURE.length)) === RECORDING_SIGNATURE;
    files.hold(OPENED + file.name, bytes);
    if (isRecording) showMessage(run('verify', OPENED + file.name));
    else if (await autosave.mayStart(bytes)) play(OPENED + file.name);
}

function listen() {
    const chooser = element('chooser');
    element('start').onclick = async () => await autosave.mayStart() ? play() : offerStart();
    element('continue').onclick = goOn;
    element('join').onclick = join;
    addEventListener('hashchange', () => element('start').hidden || host.isRunning || offerStart());
    element('download').onclick = element('salvage').onclick = () => autosave.download();
    element('open').onclick = () => chooser.click();
    chooser.onchange = () => open(chooser.files[0]).finally(() => { chooser.value = ''; });

    element('screen').addEventListener('webglcontextlost', () => {
        host.save();
        fail(`The browser has taken the graphics away. ${autosave.outcome()}`);
    });
    const crash = (cause) => fail('The game has stopped with an error.', [...printed, cause].join('\n'));
    addEventListener('error', (event) => crash(event.message));
    addEventListener('unhandledrejection', (event) => event.reason instanceof WebAssembly.RuntimeError &&
        crash(event.reason));
}

element('reload').onclick = () => location.reload();
element('fullscreen').onclick = () => setFullscreen(!document.fullscreenElement);
load().then(() => {
    listen();
    if (hasFleetingStorage()) {
        showMessage('Inside another site\'s page, this browser may forget your game when it quits. ' +
            'To keep it, reload this page and download the save.');
    }
    offerStart();
}, (error) => {
    if (error instanceof Refusal) fail(error.message, error.detail);
    else fail('The game could not be loaded: part of it is missing or damaged.', error.message);
});
