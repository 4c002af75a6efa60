// Opens the OpenAL device: the sound card, or a loopback that renders to memory.
#include "stage/sound/mixer.h"

#ifdef __EMSCRIPTEN__ // whose OpenAL cannot play into memory

static void open_loopback(sc_audio_output *output) { (void)output; }

#else

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

static void open_loopback(sc_audio_output *output) {
    static const ALCint in_memory[] = {
        ALC_FORMAT_CHANNELS_SOFT,
        ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT,
        ALC_FLOAT_SOFT,
        ALC_FREQUENCY,
        SC_LOOPBACK_RATE,
        0,
    };
    output->device = alcLoopbackOpenDeviceSOFT(NULL);
    if (output->device) output->context = alcCreateContext(output->device, in_memory);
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
        output->device = alcOpenDevice(NULL);
        if (output->device) output->context = alcCreateContext(output->device, NULL);
    }
    if (!output->context) {
        sc_audio_output_close(output);
        return false;
    }
    alcMakeContextCurrent(output->context);
    alDistanceModel(AL_NONE); // the voices work out their own loudness
    return true;
}

void sc_audio_output_close(sc_audio_output *output) {
    if (output->context) {
        alcMakeContextCurrent(NULL);
        alcDestroyContext(output->context);
    }
    if (output->device) alcCloseDevice(output->device);
    *output = (sc_audio_output){0};
}
