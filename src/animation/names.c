// Finds a rig's clips and bone masks by name or pattern, and knows what asset packs call the usual clips.
#include "animation/rig.h"

#include "base/text.h"

// ---- Lists and patterns

bool sc_next_listed(sc_listed *item) {
    const char *start = item->rest + strspn(item->rest, ", ");
    size_t length = strcspn(start, ",");
    item->rest = start + length;
    while (length && start[length - 1] == ' ') length--;
    length = SC_MIN(length, sizeof item->text - 1);
    memcpy(item->text, start, length);
    item->text[length] = '\0';
    return length > 0;
}

static char *to_lower_case(char *text) {
    for (char *letter = text; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
    }
    return text;
}

static bool matches_ignoring_case(const char *pattern, const char *text) {
    char *lower_pattern = to_lower_case(sc_format("%s", pattern));
    char *lower_text = to_lower_case(sc_format("%s", text));
    bool matches = sc_matches(lower_pattern, lower_text);
    free(lower_pattern);
    free(lower_text);
    return matches;
}

bool sc_matches_any(const char *patterns, const char *text) {
    SC_LISTED(pattern, patterns) {
        if (matches_ignoring_case(pattern.text, text)) return true;
    }
    return false;
}

// ---- Clips

// What came through FBX is named after its armature too, as in "CharacterArmature|Idle".
static const char *without_armature(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar ? bar + 1 : name;
}

// The shortest clip name that matches a pattern is the plainest: "*idle*" means Idle, not 2H_Melee_Idle.
// Returns the number of clips if none matches.
static uint32_t search_clips(const sc_rig *rig, const char *pattern, const char *avoided) {
    if (!*pattern) return 0;
    uint32_t best = rig->clips.count;
    size_t best_length = SIZE_MAX;
    for (uint32_t i = 0; i < rig->clips.count; i++) {
        const char *own = rig->clips.items[i].source->name, *plain = without_armature(own);
        size_t length = strcmp(own, pattern) ? strlen(own) : 0;
        bool matches = matches_ignoring_case(pattern, own) || matches_ignoring_case(pattern, plain);
        if (length < best_length && matches && !sc_matches_any(avoided, plain)) {
            best = i;
            best_length = length;
        }
    }
    return best;
}

static sc_rig_clip *clip_at(const sc_rig *rig, uint32_t index) {
    return index < rig->clips.count ? &rig->clips.items[index] : NULL;
}

const sc_rig_clip *sc_rig_match_clip(const sc_rig *rig, const char *name) {
    return clip_at(rig, search_clips(rig, name, ""));
}

sc_rig_clip *sc_rig_find_clip(sc_rig *rig, const sc_world *world, sc_name name) {
    uint32_t index = sc_map_get(&rig->clips_by_name, name.hash);
    if (index == SC_ABSENT) {
        index = search_clips(rig, sc_text(world, name), "");
        sc_map_set(&rig->clips_by_name, name.hash, index);
    }
    return clip_at(rig, index);
}

// ---- The animator's clips

#define NOT_AHEAD "*back*, *bwd*, *left*, *right*, *strafe*, "
#define NOT_A_GAIT "*crouch*, *turn*, *jump*, *attack*, *shoot*, *stop*, *start*"

// For each default pattern, what KayKit, Kenney, Mixamo and Quaternius call such a clip, best first.
static const struct {
    const char *pattern, *wanted, *avoided;
    bool insists; // if nothing better is found, any clip that matches the pattern will do
} USUAL_CLIPS[] = {
    {"*idle*", "idle, idle_loop, idle_a, *idle*, survey", "*jump*, *fall*, *sit*, *lie*, *crouch*, *swim*",
     true},
    {"*walk*", "*walk*", NOT_AHEAD NOT_A_GAIT, false},
    {"*run*", "*run*, *jog*, *sprint*, *gallop*", NOT_AHEAD NOT_A_GAIT, true},
    {"*back*", "*run*back*, *jog*back*, *jog*bwd*, *walk*back*, *walk*bwd*", "*left*, *right*, " NOT_A_GAIT,
     false},
    {"*left*", "*run*left*, *jog*left*, *strafe*left*, *left*strafe*, *walk*left*", NOT_A_GAIT, false},
    {"*right*", "*run*right*, *jog*right*, *strafe*right*, *right*strafe*, *walk*right*", NOT_A_GAIT, false},
    {"*jump*", "*jump*idle*, *jump*loop*, *jump*", "*land*, *start*, *attack*", true},
    {"*fall*", "*fall*idle*, *fall*loop*, fall, falling", "", false},
    {"*land*", "*land*", "", false},
    {"*crouch*", "*crouch*idle*, *crouch*, duck", "*walk*, *fwd*, *forward*, *stand*", false},
    {"*sneak*", "*crouch*walk*, *crouch*fwd*, *crouch*forward*, *sneak*, *crawl*", NOT_AHEAD, false},
    {"*climb*", "*ladder*, *climb*", "", false},
    {"*swim*", "*swim*fwd*, *swim*, *tread*", "", false},
    {"*sit*", "*driv*, *sit*chair*idle*, *sit*idle*, sit, sitting, *seated*", "", false},
    {"*attack*", "attack, *melee*attack*, *attack*melee*right*, *attack*, *slash*, *punch*, *bite*",
     "*block*, *jump*", true},
    {"*shoot*", "shoot, *ranged*shoot, *right*shoot, *shoot*", "*run*, *walk*", false},
    {"*hit*", "*hit*, *hurt*, *damage*", "*block*", true},
    {"*death*", "*death*, die, *dying*, dead", "*pose*", true},
};

static uint32_t search_usual_clips(const sc_rig *rig, const char *name) {
    for (size_t i = 0; i < SC_COUNT(USUAL_CLIPS); i++) {
        if (strcmp(name, USUAL_CLIPS[i].pattern) != 0) continue;
        SC_LISTED(wanted, USUAL_CLIPS[i].wanted) {
            uint32_t index = search_clips(rig, wanted.text, USUAL_CLIPS[i].avoided);
            if (index < rig->clips.count) return index;
        }
        if (!USUAL_CLIPS[i].insists) return rig->clips.count;
    }
    return search_clips(rig, name, "");
}

sc_rig_clip *sc_rig_look_up_usual_clip(sc_rig *rig, const sc_world *world, sc_name name) {
    if (!name.hash) return NULL;
    uint32_t index = sc_map_get(&rig->usual_clips, name.hash);
    if (index == SC_ABSENT) {
        index = search_usual_clips(rig, sc_text(world, name));
        sc_map_set(&rig->usual_clips, name.hash, index);
    }
    return clip_at(rig, index);
}

// ---- Bone masks

static const bool *make_mask(sc_rig *rig, const char *patterns) {
    uint32_t spine = sc_matches_any(patterns, SC_UPPER_BODY) ? sc_rig_anatomy(rig)->spine : SC_ABSENT;
    bool *mask = SC_ARENA_NEW(&rig->arena, bool, rig->nodes.count), any = false;
    for (uint32_t slot = 0; slot < rig->nodes.count; slot++) {
        const sc_rig_node *node = &rig->nodes.items[slot];
        mask[slot] = slot == spine || (node->parent != SC_ABSENT && mask[node->parent]) ||
                     sc_matches_any(patterns, node->node->name);
        any |= mask[slot];
    }
    return any ? mask : NULL;
}

const bool *sc_rig_mask(sc_rig *rig, const sc_world *world, sc_name mask) {
    uint32_t index = sc_map_get(&rig->masks_by_name, mask.hash);
    if (index == SC_ABSENT) {
        const bool *made = make_mask(rig, sc_text(world, mask));
        index = rig->masks.count;
        sc_map_set(&rig->masks_by_name, mask.hash, index);
        SC_PUSH(rig->masks, made);
    }
    return rig->masks.items[index];
}
