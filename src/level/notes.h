// Metadata properties. The add-on (tools/blender) writes them in place of what the exporter drops.
#pragma once

// On an object.
#define SC_NOTE_INSTANCE "scoria.instance" // it is an instance of a collection
#define SC_NOTE_CHILD "scoria.child"       // it is parented to an instance, and is no part of the collection
#define SC_NOTE_DIFFERS "scoria.differs"   // how the game shows it otherwise than Blender, to warn of
#define SC_NOTE_HELPER "scoria.helper"     // it is disabled in renders
#define SC_NOTE_SIZE "scoria.size"         // an empty's display size
#define SC_NOTE_MATRIX "scoria.matrix"     // if it is sheared: its three axes, in its parent's
#define SC_NOTE_CAMERA "scoria.camera"     // from the importer: a camera's vertical field of view, in degrees

// On the scene.
#define SC_NOTE_EXPORTED "scoria.exported" // the add-on wrote this file, so every instance is noted
#define SC_NOTE_UNIT "scoria.unit"         // metres in one Blender unit
#define SC_NOTE_BARE "scoria.bare"         // from the importer: Blender wrote no properties and no lamps
#define SC_NOTE_SKY "scoria.sky"           // the world's panorama, as a data URI
