// Uses what the second release adds to the API, and checks what it promises.
#include "checks.h"

int main(void) {
    use_identity();
    use_animation();
    use_sessions();
    use_seats();
    use_credit();
    use_sky();
    use_joints();
    use_feel();
    use_world();
    use_stage();
    use_moves();
    use_touch();
    use_widgets();
    use_physics();
    use_vehicles();
    return 0;
}
