// Opens the OpenAL device: the sound card, or a loopback that renders to memory.
#include "stage/sound/mixer.h"

#ifdef __EMSCRIPTEN__ // whose OpenAL cannot play into memory

static void open_loopback(sc_audio_output *output) { (void)output; }

static void open_card(sc_audio_output *output) {
    output->device = alcOpenDevice(NULL);
    if (output->device) output->context = alcCreateContext(output->device, NULL);
}

// The browser follows the system's device by itself.
static void watch_default(sc_audio_output *output) { (void)output; }

bool sc_audio_output_is_stale(const sc_audio_output *output) {
    (void)output;
    return false;
}

#else

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

static void open_loopback(sc_audio_output *output) {
    static const ALCint in_memory[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
        ALC_FLOAT_SOFT,           ALC_FREQUENCY,   SC_LOOPBACK_RATE,
        ALC_MAX_AUXILIARY_SENDS,  SC_EFX_SENDS,    0,
    };
    output->device = alcLoopbackOpenDeviceSOFT(NULL);
    if (output->device) output->context = alcCreateContext(output->device, in_memory);
}

// OpenAL Soft would turn HRTF on for headphones, which colours the music and all else that has no position.
static void open_card(sc_audio_output *output) {
    static const ALCint plain_panning[] = {ALC_HRTF_SOFT, ALC_FALSE, ALC_MAX_AUXILIARY_SENDS, SC_EFX_SENDS,
                                           0};
    output->device = alcOpenDevice(NULL);
    if (output->device) output->context = alcCreateContext(output->device, plain_panning);
}

#ifdef ALC_SOFT_system_events // since OpenAL Soft 1.24

static void ALC_APIENTRY note_new_default(ALCenum event, ALCenum kind, ALCdevice *device, ALCsizei length,
                                          const ALCchar *message, void *output) {
    (void)event, (void)device, (void)length, (void)message;
    if (kind == ALC_PLAYBACK_DEVICE_SOFT) ((sc_audio_output *)output)->default_changed = true;
}

// NULL stops watching. The library need not export an extension's functions, so they are looked up.
static void watch_default(sc_audio_output *output) {
    LPALCEVENTCONTROLSOFT control;
    LPALCEVENTCALLBACKSOFT set_callback;
    *(void **)&control = alcGetProcAddress(NULL, "alcEventControlSOFT");
    *(void **)&set_callback = alcGetProcAddress(NULL, "alcEventCallbackSOFT");
    if (!control || !set_callback) return;
    set_callback(output ? note_new_default : NULL, output);
    control(1, (ALCenum[]){ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT}, output != NULL);
}

#else

static void watch_default(sc_audio_output *output) { (void)output; }

#endif

bool sc_audio_output_is_stale(const sc_audio_output *output) {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(output->device, ALC_CONNECTED, 1, &connected);
    return !connected || output->default_changed;
}

void sc_audio_output_render(sc_audio_output *output, float *left_and_right, uint32_t frame_count) {
    alcRenderSamplesSOFT(output->device, left_and_right, (ALCsizei)frame_count);
}

#endif

bool sc_audio_output_open(sc_audio_output *output, bool loopback) {
    *output = (sc_audio_output){0};
    if (loopback) {
        open_loopback(output);
    } else {
        open_card(output);
    }
    if (!output->context) {
        sc_audio_output_close(output);
        return false;
    }
    alcMakeContextCurrent(output->context);
    alDistanceModel(AL_NONE); // the voices work out their own loudness
    output->is_card = !loopback;
    if (output->is_card) watch_default(output);
    return true;
}

void sc_audio_output_close(sc_audio_output *output) {
    if (output->context) {
        if (output->is_card) watch_default(NULL);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(output->context);
    }
    if (output->device) alcCloseDevice(output->device);
    *output = (sc_audio_output){0};
}
