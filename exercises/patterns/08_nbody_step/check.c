#include "check.h"

static const double SOFTENING = 0.25;
static const float DT[] = {0.5F, 0.125F};

static double pull(const float *body, const float *other, int axis)
{
    double square = SOFTENING;
    for (int d = 0; d < 3; d++)
        square += ((double)other[d] - body[d]) * ((double)other[d] - body[d]);
    return ((double)other[axis] - body[axis]) * other[3] / (square * sqrt(square));
}

static void add_case(int n, int group)
{
    const float dt = DT[n % 2];
    const double tolerance = 1e-3 + 4 * sum_error(n); // leaves room for native_rsqrt
    begin_case("n = %d, dt = %g, groups of %d", n, dt, group);
    float *bodies = input(FLOAT, "bodies", n, 4);
    scalar_int("n", n);
    scalar_float("dt", dt);
    local_memory(FLOAT, "tile", 4 * group);
    float *before = input(FLOAT, "velocities", n, 4);
    for (int w = 3; w < 4 * n; w += 4) {
        bodies[w] = 0.6F + 0.4F * random_float();
        before[w] = 0;
    }
    double *velocities = updated(tolerance);
    double *own_tile = mistake("A body is pulled only by those of its own group. Every group has "
                               "to go through all the tiles.");
    double *moved = output(FLOAT, "moved", n, 4, tolerance);
    double *too_early =
        mistake("The bodies have moved with their old velocities. Use the new ones.");
    range_1d(n, group);

    for (int cell = 0; cell < 4 * n; cell++) {
        const int axis = cell % 4;
        own_tile[cell] = before[cell];
        for (int j = 0; j < n && axis < 3; j++) {
            const double change = dt * pull(&bodies[cell - axis], &bodies[4 * j], axis);
            velocities[cell] += change;
            own_tile[cell] += j / group == cell / 4 / group ? change : 0;
        }
        moved[cell] = bodies[cell] + dt * velocities[cell];
        too_early[cell] = bodies[cell] + dt * before[cell];
    }
}

// Every group goes through all the bodies, so with more of them even one would take too long here.
static void add_real_size(double solution_ms)
{
    const int n = 4096, group = 32, period = 256;
    begin_real_size(solution_ms, "n = %d", n);
    float *bodies = repeated_input(FLOAT, "bodies", 4 * n, 4 * period, 0);
    scalar_int("n", n);
    scalar_float("dt", DT[0]);
    local_memory(FLOAT, "tile", 4 * group);
    blank_output(FLOAT, "velocities", 4 * n); // all at rest
    blank_output(FLOAT, "moved", 4 * n);
    range_1d(n, group);
    for (int w = 3; w < 4 * period; w += 4)
        bodies[w] = 0.6F + 0.4F * random_float();
}

void make_cases(void)
{
    add_case(1, 1);
    add_case(2, 6);
    add_case(6, 6);
    add_case(random_int(13, 17), 6);
    add_case(32, 32);
    large();
    count_budget(COUNT_BYTES, 2560, 7000, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, 879, 3500, NEEDED_TO_PASS);
    add_case(50, 32);
    large();
    count_budget(COUNT_BYTES, 4800, 14000, NEEDED_TO_PASS);
    count_budget(COUNT_STEPS, 1364, 5500, NEEDED_TO_PASS);
    add_case(random_int(520, 600), 256);
    large();
    add_real_size(0.22);
}
