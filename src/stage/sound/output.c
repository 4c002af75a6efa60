#include "stage/sound/output.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

bool sc_output_open(sc_output *output, bool loopback) {
    static const ALCint in_memory[] = {
        ALC_FORMAT_CHANNELS_SOFT,
        ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT,
        ALC_FLOAT_SOFT,
        ALC_FREQUENCY,
        SC_LOOPBACK_RATE,
        0,
    };
    output->device = loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    output->context = output->device ? alcCreateContext(output->device, loopback ? in_memory : NULL) : NULL;
    if (!output->context) {
        sc_output_close(output);
        return false;
    }
    alcMakeContextCurrent(output->context);
    alDistanceModel(AL_NONE); // the voices work out their own loudness
    return true;
}

void sc_output_close(sc_output *output) {
    if (output->context) {
        alcMakeContextCurrent(NULL);
        alcDestroyContext(output->context);
    }
    if (output->device) alcCloseDevice(output->device);
    *output = (sc_output){0};
}

void sc_output_render(sc_output *output, float *left_and_right, uint32_t frame_count) {
    alcRenderSamplesSOFT(output->device, left_and_right, (ALCsizei)frame_count);
}
