"""Makes the samples of media_test.c, with libsndfile and libwebp. Run it in this folder."""
import ctypes
import math
from pathlib import Path

sndfile, webp = ctypes.CDLL("libsndfile.so.1"), ctypes.CDLL("libwebp.so.7")
RATE, TURN = 16000, 1600
WAV_ADPCM, FLAC, VORBIS, OPUS, MP3 = 0x010012, 0x170002, 0x200060, 0x200064, 0x230082


def write_sound(name: str, kind: int, channels: int) -> None:
    """Each channel in turn has TURN frames of a 500 Hz tone."""
    samples = [round(16000 * math.sin(2 * math.pi * 500 * frame / RATE)) * (frame // TURN == channel)
               for frame in range(TURN * channels) for channel in range(channels)]
    info = (ctypes.c_int * 8)(0, 0, RATE, channels, kind)
    sndfile.sf_open.restype = ctypes.c_void_p
    file = ctypes.c_void_p(sndfile.sf_open(name.encode(), 0x20, info))
    assert file, name
    count = len(samples)
    if kind == MP3:  # written as integers, its second channel comes out silent
        floats = (ctypes.c_float * count)(*(sample / 32768 for sample in samples))
        sndfile.sf_write_float(file, floats, ctypes.c_int64(count))
    else:
        sndfile.sf_write_short(file, (ctypes.c_short * count)(*samples), ctypes.c_int64(count))
    sndfile.sf_close(file)


def write_image(name: str, alpha: int, lossless: bool) -> None:
    """32 by 16 pixels of orange."""
    out = ctypes.c_void_p()
    arguments = [bytes([240, 120, 20, alpha]) * 32 * 16, 32, 16, 32 * 4]
    size = (webp.WebPEncodeLosslessRGBA(*arguments, ctypes.byref(out)) if lossless
            else webp.WebPEncodeRGBA(*arguments, ctypes.c_float(95), ctypes.byref(out)))
    Path(name).write_bytes(ctypes.string_at(out, size))


write_sound("surround.flac", FLAC, 6)
write_sound("surround.ogg", VORBIS, 6)
write_sound("stereo.flac", FLAC, 2)
write_sound("stereo.mp3", MP3, 2)
write_sound("mono.opus", OPUS, 1)
write_sound("adpcm.wav", WAV_ADPCM, 1)
write_image("lossy.webp", 255, False)
write_image("lossless.webp", 128, True)
