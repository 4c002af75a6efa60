// Mends the joints that the game tears by teleporting an end, or by having a player pick one up. The rest of
// a free machine comes along. If the machine is tied to something that stayed, a body goes back to where it
// was, and an item that was picked up snaps its joint.
#include "physics/joints/state.h"
#include "physics/validate.h"

#define TORN 0.1f // m of a joint's error: anything less just closes again

// An end of some joint. Those that stayed and are joined form sets, by union-find.
typedef struct node {
    uint32_t set;
    const sc_displaced *displaced; // NULL if it stayed
    bool is_tied;                  // for a set: it holds an anchor
    const sc_displaced *leader;    // for a set: what it is to follow
    bool has_followed;
} node;

typedef struct mending {
    sc_world *world;
    const sc_joints *joints;
    SC_ARRAY(node) nodes; // by entity index
} mending;

static node *node_of(const mending *job, sc_entity end) { return &job->nodes.items[end.index]; }

static node *set_of(const mending *job, sc_entity end) {
    node *nodes = job->nodes.items;
    uint32_t at = end.index;
    while (nodes[at].set != at) at = nodes[at].set = nodes[nodes[at].set].set;
    return &nodes[at];
}

static bool holds(const mending *job, const sc_joint_link *link) {
    return sc_has(job->world, link->entity, sc_joint) &&
           (link->is_active ||
            sc_is_carried_end(job->world, link, 0) != sc_is_carried_end(job->world, link, 1));
}

static void find_sets(const mending *job) {
    for (uint32_t i = 0; i < job->nodes.count; i++)
        job->nodes.items[i] = (node){i, .displaced = job->nodes.items[i].displaced};
    SC_ITEMS(link, job->joints->links) {
        if (holds(job, link) && !node_of(job, link->ends[0])->displaced &&
            !node_of(job, link->ends[1])->displaced)
            set_of(job, link->ends[0])->set = set_of(job, link->ends[1])->set;
    }
    SC_ITEMS(link, job->joints->links) {
        if (!holds(job, link)) continue;
        SC_BITS(end, link->bodies ^ (SC_END_A | SC_END_B)) set_of(job, link->ends[end])->is_tied = true;
    }
}

static bool is_torn(const sc_world *world, sc_entity entity) {
    const sc_joint *joint = sc_read(world, entity, sc_joint);
    sc_pose on_a = sc_joint_pivot(world, entity, 0), on_b = sc_joint_pivot(world, entity, 1);
    if (joint->kind != SC_JOINT_SPRING) return sc_joint_error(joint, on_a, on_b) > TORN;
    return sc_distance(on_a.position, on_b.position) >
           3 * sc_tether_length(joint) + 1; // it would fling the body
}

// The one end of a joint that was displaced, or -1.
static int displaced_end(const mending *job, const sc_joint_link *link) {
    bool a = node_of(job, link->ends[0])->displaced, b = node_of(job, link->ends[1])->displaced;
    return holds(job, link) && a != b ? b : -1;
}

static void put_back(sc_world *world, sc_entity joint, const sc_displaced *body) {
    sc_warn(sc_world_warnings(world), "physics", sc_name_of(world, body->entity),
            "\"%s\" (entity %u) was moved farther than the joint \"%s\" allows, so it is back where it was",
            sc_name_of(world, body->entity), body->entity.index, sc_name_of(world, joint));
    sc_teleport(world, body->entity, body->before);
}

// Returns whether anything changed, which may tie more.
static bool hold_back(const mending *job) {
    bool any = false;
    find_sets(job);
    SC_ITEMS(link, job->joints->links) {
        int end = displaced_end(job, link);
        if (end < 0 || !set_of(job, link->ends[!end])->is_tied) continue;
        node *moved = node_of(job, link->ends[end]);
        if (sc_is_carried_end(job->world, link, end)) {
            sc_break_joint(job->world, link->entity);
            any = true;
        } else if (link->bodies >> end & 1 && is_torn(job->world, link->entity)) {
            put_back(job->world, link->entity, moved->displaced);
            moved->displaced = NULL;
            any = true;
        }
    }
    return any;
}

static void follow(sc_world *world, sc_entity entity, const sc_displaced *leader) {
    sc_pose now = sc_pose_of(world, leader->entity);
    sc_pose pose = sc_pose_to_world(now, sc_pose_to_local(leader->before, sc_pose_of(world, entity)));
    sc_teleport(world, entity, (sc_pose){pose.position, sc_quat_normalized(pose.rotation)});
    const sc_body *led = sc_read(world, leader->entity, sc_body);
    sc_body *body = sc_get(world, entity, sc_body);
    body->velocity = led ? led->velocity : sc_splat(0);
    body->spin = sc_splat(0);
}

// Returns whether any body moved.
static bool bring_along(const mending *job) {
    bool any = false;
    SC_ITEMS(link, job->joints->links) {
        int end = displaced_end(job, link);
        if (end < 0 || set_of(job, link->ends[!end])->is_tied || !is_torn(job->world, link->entity)) continue;
        set_of(job, link->ends[!end])->leader = node_of(job, link->ends[end])->displaced;
        any = true;
    }
    SC_ITEMS(link, job->joints->links) {
        SC_BITS(end, link->bodies) {
            const sc_displaced *leader = set_of(job, link->ends[end])->leader;
            node *body = node_of(job, link->ends[end]);
            if (leader && !body->has_followed) follow(job->world, link->ends[end], leader);
            body->has_followed = true;
        }
    }
    return any;
}

bool sc_mend_joints(sc_bodies *bodies) {
    mending job = {bodies->world, .joints = bodies->joints};
    SC_ITEMS(link, job.joints->links)
        SC_EXTEND(job.nodes, SC_MAX(link->ends[0].index, link->ends[1].index) + 1);
    SC_ITEMS(displaced, job.joints->displaced) {
        if (displaced->entity.index < job.nodes.count && sc_is_enabled(job.world, displaced->entity) &&
            !sc_same_pose(displaced->before, sc_pose_of(job.world, displaced->entity)))
            node_of(&job, displaced->entity)->displaced = displaced;
    }
    bool any = false;
    while (hold_back(&job)) any = true;
    any |= bring_along(&job);
    SC_RELEASE(job.nodes);
    return any;
}
