// Loads the game, and starts it at the player's first gesture, since a browser allows no sound before one.
import {element, offerDownload, showCover, showMessage, showTitle} from './cover.js';
import {download} from './download.js';
import {Host, setFullscreen} from './host.js';
import {UserFiles} from './storage.js';

const SAVE = 'last.save';
const RECORDING_SIGNATURE = 'ScoriaRc';
const MOST_LINES = 12; // of what the program has printed, shown after a failure

// A module that uses one vector instruction: (func (result v128) (i8x16.splat (i32.const 0)))
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

let program, files, host;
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
    showCover('reload');
}

function print(line) {
    console.warn(line);
    printed = [...printed.slice(1 - MOST_LINES), line];
}

// ---- Loading

function checkBrowser() {
    const context = document.createElement('canvas').getContext('webgl2');
    if (!context?.getExtension('EXT_color_buffer_float')) {
        throw new Refusal('This game needs WebGL2, which this browser does not offer.',
            'Turn on hardware acceleration in its settings, or try a current browser.');
    }
    context.getExtension('WEBGL_lose_context')?.loseContext();
    if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
        throw new Refusal('This game needs WebAssembly with SIMD, which this browser does not offer.');
    }
}

async function load() {
    const [description] = await download(['game.json'], () => {});
    const {title} = JSON.parse(new TextDecoder().decode(description));
    showTitle(title);
    checkBrowser();

    const [{default: createProgram}, [wasmBinary, pack, font]] = await Promise.all([
        import('./game.js'),
        download(['game.wasm', 'game.pack', 'font.ttf'], (share) => { element('bar').value = share; }),
    ]);
    program = await createProgram({wasmBinary, print, printErr: print, thisProgram: 'game'});
    program.FS.writeFile('font.ttf', font);
    program.FS.writeFile('game.pack', pack);
    if (!program._sc_web_unpack()) throw new Refusal('The game\'s data is damaged.', printed.join('\n'));
    program.FS.unlink('game.pack');
    files = new UserFiles(program.FS, title);
    program.page = host = new Host(program, files, () => location.reload());
}

// ---- Starting

function offerStart() {
    showCover('start', 'files', ...(files.has(SAVE) ? ['continue', 'download'] : []));
    element('fullscreen').hidden = !document.fullscreenEnabled;
}

// Returns what the program printed.
function run(...commandLine) {
    printed = [];
    program.callMain(commandLine);
    return printed.join('\n');
}

function play(...options) {
    const complaint = run('play', '--renderer', 'gles', '--save', files.path(SAVE), ...options);
    if (host.isRunning) return;
    showMessage(options.length ? 'The save cannot be used.' : 'The game cannot start.', complaint);
    offerStart();
}

async function open(file) {
    const bytes = new Uint8Array(await file.arrayBuffer()), path = `/tmp/${file.name}`;
    program.FS.writeFile(path, bytes);
    if (String.fromCharCode(...bytes.subarray(0, RECORDING_SIGNATURE.length)) === RECORDING_SIGNATURE) {
        showMessage(run('replay', '--verify', path).replaceAll('/tmp/', ''));
    } else {
        play('--load', path);
    }
}

function listen() {
    const chooser = element('chooser');
    element('start').onclick = () => play();
    element('continue').onclick = () => play('--load', files.path(SAVE));
    element('download').onclick = () => offerDownload(`${document.title}.save`, files.read(SAVE));
    element('open').onclick = () => chooser.click();
    chooser.onchange = () => open(chooser.files[0]).finally(() => { chooser.value = ''; });

    element('screen').addEventListener('webglcontextlost', () => {
        host.save();
        fail('The browser has taken the graphics away. Your game is saved: reload to go on.');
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
    offerStart();
}, (error) => {
    if (error instanceof Refusal) fail(error.message, error.detail);
    else fail('The game could not be loaded: part of it is missing or damaged.', error.message);
});
