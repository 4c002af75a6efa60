// The field tables of the stage's components. They belong to the simulation library, so that a level loads
// alike with and without the stage.
#include "scene/scene.h"

SC_TYPE(
    sc_camera, "How a player sees the world. Put it on the player, or on the Blender scene for all", //
    SC_PROP(view, "Where the camera is", .choices = SC_CHOICES("first_person", "third_person", "top_down")),
    SC_PROP(fov, "Degrees from the bottom of the picture to its top; 0 suits the view", .range = {0, 170}),
    SC_PROP(distance, "Metres from the player; 0 suits the view", .range = {0, 1000}),
    SC_PROP(yaw, "Degrees: the direction that is up the screen, seen from the top"),
    SC_PROP(pitch, "Degrees: how steeply it looks, seen from the top", .initial = {-55}, .range = {-90, 0}),
    SC_PROP(orthographic, "Seen from the top, far things are no smaller"),
    SC_PROP(tilt, "Degrees of roll while moving sideways at full speed", .range = {-45, 45}),
    SC_PROP(shoulder, "Metres to the right of the player, in third person", .range = {-10, 10}));

SC_TYPE(sc_sprite, "An image that is shown in place of the object's mesh", //
        SC_PROP(image, "A PNG, JPEG or WebP file beside the level"),
        SC_PROP(columns, "Of frames in the image", .initial = {1}, .range = {1, 1024}),
        SC_PROP(rows, "Of frames in the image", .initial = {1}, .range = {1, 1024}),
        SC_PROP(frame, "The first to show, counted from 0, row by row", .range = {0, 1048576}),
        SC_PROP(frames, "How many to play", .initial = {1}, .range = {1, 1048576}),
        SC_PROP(fps, "Frames a second", .initial = {SC_DEFAULT_SPRITE_FPS}, .range = {0, 1000}),
        SC_PROP(once, "It stops at the last frame"),
        SC_PROP(directions, "From how many sides the rows show it", .initial = {1}, .range = {1, 64}),
        SC_PROP(height, "In metres; 0 is that of the character or mesh, or an empty's scale",
                .range = {0, 1000}),
        SC_PROP(offset, "Metres from where it would be"),
        SC_PROP(color, "Multiplies the image; above 1 it glows", .initial = {1, 1, 1, 1}),
        SC_PROP(facing, "How it turns to the camera",
                .choices = SC_CHOICES("upright", "billboard", "unturned")),
        SC_PROP(blending, "How it covers what is behind it",
                .choices = SC_CHOICES("cut_out", "blended", "added")),
        SC_PROP(unlit, "It ignores the light"), SC_PROP(pixelated, "Its pixels are sharp squares"),
        SC_PROP(mirrored, "Left and right are swapped"));

SC_TYPE(sc_particles, "Streams particles along the object's Z. A property left at 0 suits the kind", //
        SC_PROP(kind, "What they are",
                .choices = SC_CHOICES("sparks", "fire", "smoke", "dust", "blood", "debris", "glitter",
                                      "fireball", "dots")),
        SC_PROP(count, "How many the action `burst` throws", .range = {0, 10000}),
        SC_PROP(rate, "How many stream each second", .range = {0, 10000}),
        SC_PROP(idle, "There is no stream, only the action `burst`"),
        SC_PROP(scale, "Makes the whole effect larger or smaller", .initial = {1}, .range = {0, 1000}),
        SC_PROP(radius, "Metres from the object within which they start", .range = {0, 1000}),
        SC_PROP(spread, "Degrees by which they may stray", .range = {0, 180}),
        SC_PROP(speed, "At the start, in m/s", .range = {0, 1000}),
        SC_PROP(gravity, "Downward, in m/s²; below 0 they rise", .range = {-1000, 1000}),
        SC_PROP(drag, "The rate at which they slow down, per second", .range = {0, 100}),
        SC_PROP(seconds, "That each lasts, at most", .range = {0, 60}),
        SC_PROP(size, "Metres across, at the start", .range = {0, 1000}),
        SC_PROP(end_size, "Metres across, at the end", .range = {0, 1000}),
        SC_PROP(color, "At the start; above 1 they glow"), SC_PROP(end_color, "At the end"),
        SC_PROP(image, "A picture for each, in a file beside the level"),
        SC_PROP(columns, "Of frames in the image, which each plays once", .range = {0, 1024}),
        SC_PROP(rows, "Of frames in the image", .range = {0, 1024}));

SC_TYPE(sc_decal, "A mark on the surfaces at the object's XY plane, such as a floor or a wall", //
        SC_PROP(image, "A file beside the level; with none, it is a splash"),
        SC_PROP(color, "Multiplies the image; all 0 is white, or blood red for the splash"),
        SC_PROP(size, "Metres across", .initial = {1}, .range = {0, 1000}),
        SC_PROP(unlit, "It ignores the light"), SC_PROP(pixelated, "Its pixels are sharp squares"),
        SC_FIELD(spreading, "Seconds that a stain takes to grow"),
        SC_FIELD(seconds, "Until a stain has faded"));

SC_TYPE(sc_trail, "A ribbon that the object leaves behind it as it moves", //
        SC_PROP(base, "One edge of the ribbon, in metres along the object's axes"),
        SC_PROP(tip, "The other edge, toward which it narrows", .initial = {0, 0, 1}),
        SC_PROP(seconds, "Until it has faded", .initial = {0.25}, .range = {0, 10}),
        SC_PROP(color, "Above 1 it glows", .initial = {1, 1, 1, 1}),
        SC_PROP(image, "A file beside the level. Its right edge is the newest"));

SC_TYPE(sc_acoustics, "What the level does to positional sounds. It goes on the scene", //
        SC_PROP(muffle, "How much walls muffle them", .initial = {1}, .range = {0, 1}),
        SC_PROP(reverb, "How much rooms echo", .initial = {1}, .range = {0, 1}),
        SC_PROP(doppler, "How much motion shifts their pitch; 1 is as in air", .range = {0, 10}));

SC_TYPE(sc_sound, "Plays a sound from where the object is; on the scene, from everywhere", //
        SC_PROP(file, "A WAV, Ogg, MP3 or FLAC file, relative to the level"),
        SC_PROP(loop, "It repeats while enabled; otherwise it waits for the action `play`",
                .initial = {true}),
        SC_PROP(volume, "A multiple of the file's", .initial = {1}, .range = {0, 10}),
        SC_PROP(pitch, "A multiple of the file's", .initial = {1}, .range = {0.1, 8}),
        SC_PROP(vary, "The pitch is changed at random by up to this share", .range = {0, 0.9}),
        SC_PROP(range, "Metres at which it has faded away", .initial = {40}, .range = {0.1, 10000}),
        SC_PROP(group, "The group whose volume applies", .initial_text = "effects"),
        SC_PROP(through_walls, "Walls do not muffle it"));

SC_TYPE(sc_caption, "Words that float over the object", //
        SC_PROP(text, "The words"),
        SC_PROP(size, "The height of a line, in points", .initial = {SC_DEFAULT_CAPTION_SIZE},
                .range = {0, 720}),
        SC_PROP(color, "Of the letters; all 0 is the theme's"),
        SC_PROP(range, "Metres from the player within which it is seen", .initial = {SC_DEFAULT_MARKER_RANGE},
                .range = {0, 1e5}),
        SC_PROP(through_walls, "Walls do not hide it"));

SC_TYPE(
    sc_gauge, "A bar over the object that shows its health, once it is hurt", //
    SC_PROP(width, "In points, of which the screen's shorter side has 720",
            .initial = {SC_DEFAULT_GAUGE_WIDTH}, .range = {0, 720}),
    SC_PROP(color, "Of the bar; all 0 is red"),
    SC_PROP(range, "Metres from the player within which it is seen", .initial = {SC_DEFAULT_MARKER_RANGE},
            .range = {0, 1e5}),
    SC_PROP(through_walls, "Walls do not hide it"), SC_PROP(always, "It also shows at full health"),
    SC_PROP(title,
            "Makes it a boss's bar: atop the screen under these words, also while its agent has a target"));

const sc_part sc_stage_part = {
    .name = "stage",
    .types = SC_TYPES(&sc_camera_type, &sc_sound_type, &sc_sprite_type, &sc_particles_type, &sc_decal_type,
                      &sc_caption_type, &sc_gauge_type, &sc_trail_type, &sc_acoustics_type),
    .unhashed = true,
};

sc_camera sc_camera_of(const sc_world *world, sc_entity player) {
    const sc_camera *camera = sc_read(world, player, sc_camera);
    if (!camera) camera = sc_read(world, SC_WORLD_ENTITY, sc_camera);
    return camera ? *camera : (sc_camera){.view = SC_CAMERA_FIRST_PERSON};
}
