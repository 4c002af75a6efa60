// The part of OpenAL that src/stage/sound uses, on Web Audio. Emscripten's own is ten times the size, and goes
// on playing in a hidden tab. The stage works out loudness itself, and gives only a direction.
mergeInto(LibraryManager.library, {
    $Sound: {
        SMOOTHING: 0.01, // s; the time constant of a change in volume or direction, which would otherwise click
        context: null,
        master: null,
        things: {}, // sources and buffers, by id
        lastId: 0,
        muffledTreble: 1,
        reverbs: [], // for each, the node that sources feed, and the one that sets its gain

        // The impulse response is noise that dies away, and dulls as it does. It has a tenth of the energy of
        // the impulse, shared between the ears.
        createReverb: function (decay) {
            const rate = Sound.context.sampleRate, length = Math.ceil(decay * rate), predelay = 0.02 * rate;
            const response = Sound.context.createBuffer(2, length, rate);
            for (let channel = 0, seed = 1; channel < 2; channel++) {
                const samples = response.getChannelData(channel);
                let energy = 0;
                for (let i = Math.ceil(predelay), noise = 0; i < length; i++) {
                    seed = (Math.imul(seed, 1664525) + 1013904223) | 0; // a room sounds the same in every run
                    noise += (seed / 2 ** 31 - noise) * (1 - 0.6 * i / length);
                    samples[i] = noise * 0.001 ** (i / length);
                    energy += samples[i] ** 2;
                }
                const scale = Math.sqrt(0.05 / energy);
                for (let i = 0; i < length; i++) samples[i] *= scale;
            }
            const input = new ConvolverNode(Sound.context, {buffer: response, disableNormalization: true});
            const output = new GainNode(Sound.context, {gain: 0});
            input.connect(output).connect(Sound.master);
            return {input: input, output: output, gain: 0};
        },

        // The gain of a source's treble, in decibels.
        trebleOf: function (source) { return 20 * Math.log10(1 + (Sound.muffledTreble - 1) * source.muffle); },

        create: function (count, ids, make) {
            for (let i = 0; i < count; i++) Sound.things[HEAPU32[(ids >> 2) + i] = ++Sound.lastId] = make();
        },

        destroy: function (count, ids) {
            for (let i = 0; i < count; i++) delete Sound.things[HEAPU32[(ids >> 2) + i]];
        },

        // A hidden page is silent. A phone also stops the sound for a call, and lets only a gesture restart it.
        followVisibility: function () {
            if (Sound.context) Sound.context[document.hidden ? 'suspend' : 'resume']();
        },

        // A source has a `voice` from its start to its stop, and that has sound to play until `end`.
        isPlaying: function (source) {
            return Boolean(source.voice) && source.voice.end > Sound.context.currentTime;
        },

        // Plays a buffer after what the voice has already. Returns when it will be over.
        schedule: function (source, id) {
            const voice = source.voice, start = Math.max(voice.end, Sound.context.currentTime);
            const buffer = Sound.things[id].samples;
            voice.node = new AudioBufferSourceNode(Sound.context,
                {buffer: buffer, loop: source.loop, playbackRate: source.pitch});
            voice.node.connect(voice.volume);
            voice.node.start(start);
            return voice.end = source.loop ? Infinity : start + buffer.duration / source.pitch;
        },

        // A browser resamples each buffer by itself, and that clicks where two of a queue join. So they are brought to
        // the context's rate here, as one stream. `position` counts from the last frame of the buffer before.
        resampleQueued: function (source, thing) {
            const from = thing.samples, stride = from.sampleRate / Sound.context.sampleRate;
            if (stride === 1) return;
            const length = Math.ceil((from.length - source.position) / stride);
            thing.samples = Sound.context.createBuffer(from.numberOfChannels, length, Sound.context.sampleRate);
            for (let channel = 0; channel < from.numberOfChannels; channel++) {
                const input = from.getChannelData(channel), output = thing.samples.getChannelData(channel);
                for (let i = 0; i < length; i++) {
                    const at = source.position + i * stride, next = Math.min(Math.floor(at), from.length - 1);
                    const before = next > 0 ? input[next - 1] : source.lastFrame[channel];
                    output[i] = before + (input[next] - before) * (at - next);
                }
                source.lastFrame[channel] = input[from.length - 1];
            }
            source.position = Math.max(source.position + length * stride - from.length, 0);
        },

        glide: function (parameter, value) {
            parameter.setTargetAtTime(value, Sound.context.currentTime, Sound.SMOOTHING);
        },

        stop: function (source) {
            const voice = source.voice;
            source.voice = null;
            if (!voice) return;
            Sound.glide(voice.volume.gain, 0);
            if (voice.node) voice.node.stop(Sound.context.currentTime + 5 * Sound.SMOOTHING);
        },
    },

    // ---- The device

    alcOpenDevice__deps: ['$Sound'],
    alcOpenDevice: function () {
        if (navigator.audioSession) navigator.audioSession.type = 'playback'; // or an iPhone on silent plays nothing
        Sound.context = new AudioContext({sampleRate: 48000});
        Sound.master = new GainNode(Sound.context);
        Sound.master.connect(Sound.context.destination);
        for (const type of ['visibilitychange', 'pointerup', 'keydown']) {
            document.addEventListener(type, Sound.followVisibility);
        }
        return 1;
    },

    alcCloseDevice: function () {
        Sound.context.close();
        Sound.context = null;
    },

    alcCreateContext: function () { return 1; },
    alcMakeContextCurrent: function () {},
    alcDestroyContext: function () {},
    alDistanceModel: function () {},

    alListenerf: function (property, gain) { Sound.master.gain.value = gain; },

    // ---- The filter and the reverbs of src/stage/sound/efx.h

    sc_efx_open: function (efx, roomDecay, hallDecay, muffledTreble) {
        Sound.muffledTreble = muffledTreble;
        Sound.reverbs = [roomDecay, hallDecay].map(Sound.createReverb);
    },

    sc_efx_close: function () { Sound.reverbs = []; },

    sc_efx_set_reverb: function (efx, roomGain, hallGain) {
        Sound.reverbs.forEach((reverb, i) => {
            const gain = i ? hallGain : roomGain;
            if (gain !== reverb.gain) Sound.glide(reverb.output.gain, reverb.gain = gain);
        });
    },

    sc_efx_route: function (efx, id, placed, muffle) {
        const source = Sound.things[id], changes = source.voice && muffle !== source.muffle;
        source.placed = Boolean(placed);
        source.muffle = muffle;
        if (!changes) return;
        Sound.glide(source.voice.filter.gain, Sound.trebleOf(source));
        Sound.glide(source.voice.send.gain, 1 - muffle);
    },

    // ---- Buffers

    alGenBuffers: function (count, ids) { Sound.create(count, ids, () => ({})); },
    alDeleteBuffers: function (count, ids) { Sound.destroy(count, ids); },

    alBufferData: function (id, format, data, size, rate) {
        const AL_FORMAT_MONO16 = 0x1101;
        const channels = format === AL_FORMAT_MONO16 ? 1 : 2, length = size / 2 / channels;
        const samples = Sound.things[id].samples = Sound.context.createBuffer(channels, length || 1, rate);
        for (let channel = 0; channel < channels; channel++) {
            const floats = samples.getChannelData(channel);
            for (let i = 0; i < length; i++) floats[i] = HEAP16[(data >> 1) + i * channels + channel] / 32768;
        }
    },

    // ---- Sources. One plays its `buffer`, or else its `queue`

    alGenSources: function (count, ids) {
        Sound.create(count, ids, () =>
            ({gain: 1, pitch: 1, pan: 0, muffle: 0, loop: false, buffer: 0, queue: [], position: 0, lastFrame: [0, 0]}));
    },

    alDeleteSources: function (count, ids) { Sound.destroy(count, ids); },

    alSourcei: function (id, property, value) {
        const AL_LOOPING = 0x1007, AL_BUFFER = 0x1009, source = Sound.things[id];
        if (property === AL_LOOPING) source.loop = Boolean(value);
        if (property === AL_BUFFER) source.buffer = value;
    },

    alSourcef: function (id, property, value) {
        const AL_PITCH = 0x1003, AL_GAIN = 0x100A, source = Sound.things[id];
        if (property === AL_GAIN && value !== source.gain) {
            source.gain = value;
            if (source.voice) Sound.glide(source.voice.volume.gain, value);
        }
        if (property === AL_PITCH && value !== source.pitch) {
            const voice = source.voice, now = Sound.context.currentTime;
            if (voice) {
                voice.node.playbackRate.value = value;
                voice.end = now + (voice.end - now) * source.pitch / value;
            }
            source.pitch = value;
        }
    },

    alSource3f: function (id, property, right) {
        const source = Sound.things[id];
        if (source.voice && right !== source.pan) Sound.glide(source.voice.panner.pan, right);
        source.pan = right;
    },

    alSourcePlay: function (id) {
        const source = Sound.things[id];
        Sound.stop(source);
        const volume = new GainNode(Sound.context, {gain: source.gain});
        const panner = new StereoPannerNode(Sound.context, {pan: source.pan});
        const filter = new BiquadFilterNode(Sound.context,
            {type: 'highshelf', frequency: 5000, gain: Sound.trebleOf(source)});
        const send = new GainNode(Sound.context, {gain: 1 - source.muffle});
        volume.connect(filter).connect(panner).connect(Sound.master);
        if (source.placed) for (const reverb of Sound.reverbs) volume.connect(send).connect(reverb.input);
        source.voice = {volume: volume, filter: filter, send: send, panner: panner, end: 0};
        if (source.buffer) Sound.schedule(source, source.buffer);
        for (const queued of source.queue) {
            if (queued.end === Infinity) queued.end = Sound.schedule(source, queued.id);
        }
    },

    alSourceStop: function (id) { Sound.stop(Sound.things[id]); },

    alSourceQueueBuffers: function (id, count, ids) {
        const source = Sound.things[id];
        for (const buffer of HEAPU32.subarray(ids >> 2, (ids >> 2) + count)) {
            Sound.resampleQueued(source, Sound.things[buffer]);
            source.queue.push({id: buffer, end: Sound.isPlaying(source) ? Sound.schedule(source, buffer) : Infinity});
        }
    },

    alSourceUnqueueBuffers: function (id, count, ids) {
        HEAPU32.set(Sound.things[id].queue.splice(0, count).map((queued) => queued.id), ids >> 2);
    },

    alGetSourcei: function (id, property, value) {
        const AL_SOURCE_STATE = 0x1010, AL_PLAYING = 0x1012, AL_STOPPED = 0x1014, source = Sound.things[id];
        const state = Sound.isPlaying(source) ? AL_PLAYING : AL_STOPPED;
        const processed = source.queue.filter((queued) => queued.end <= Sound.context.currentTime).length;
        HEAP32[value >> 2] = property === AL_SOURCE_STATE ? state : processed;
    },
});
