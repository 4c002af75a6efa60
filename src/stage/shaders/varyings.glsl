// What meshes and quads hand to a surface's fragments. VARYING is `in` or `out`.
// No shader has a `flat` one: browsers on Metal emulate that, at a great cost in time and memory.
layout(location = 0) VARYING vec3 v_position;
layout(location = 1) VARYING vec3 v_normal;   // zero for flat shading
layout(location = 2) VARYING vec4 v_tangent;  // zero if unknown
layout(location = 3) VARYING vec4 v_uvs;
layout(location = 4) VARYING vec4 v_color;
layout(location = 5) VARYING vec3 v_local;    // in the object's axes, in metres
layout(location = 6) VARYING vec4 v_flash;
layout(location = 7) VARYING float v_opacity;
