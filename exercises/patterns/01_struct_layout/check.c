#include <string.h>

#include "check.h"

typedef struct {
    uint8_t is_held;
    float position[3];
    _Alignas(16) float velocity[4]; // what CL/cl_platform.h makes of a cl_float3
    float time;
} Ball;

// What a kernel computes if it takes the cl_float3 for three floats.
static void read_as_packed(const unsigned char *bytes, int n, double *ends)
{
    struct {
        uint8_t is_held;
        float position[3], velocity[3], time;
    } ball;
    for (int i = 0; i < n; i++, bytes += sizeof ball) {
        memcpy(&ball, bytes, sizeof ball);
        for (int axis = 0; axis < 3; axis++)
            ends[3 * i + axis] =
                ball.position[axis] + (ball.is_held ? 0 : (double)ball.time * ball.velocity[axis]);
    }
}

static void add_case(int n, int group)
{
    begin_case("n = %d, groups of %d", n, group);
    unsigned char *bytes = input(UCHAR, "balls, seen as bytes,", n, (int)sizeof(Ball));
    scalar_int("n", n);
    double *ends = output(FLOAT, "ends", n, 3, sum_error(2));
    double *all_held =
        mistake("No ball has moved. Does your is_held take in the padding after it?");
    double *none_held = mistake("The balls that are held have moved too.");
    range_1d(n, group);

    for (int i = 0; i < n; i++) {
        Ball ball;
        memset(&ball, 0x3F, sizeof ball); // padding that is not 0, and is 0.747 as a float
        ball.is_held = (uint8_t)(i % 3 == 1 ? 1 << i / 3 % 8 : 0);
        ball.time = random_float();
        for (int axis = 0; axis < 3; axis++) {
            const int cell = 3 * i + axis;
            all_held[cell] = ball.position[axis] = random_float();
            ball.velocity[axis] = random_float();
            none_held[cell] = ball.position[axis] + (double)ball.time * ball.velocity[axis];
            ends[cell] = ball.is_held ? all_held[cell] : none_held[cell];
        }
        memcpy(bytes + (size_t)i * sizeof ball, &ball, sizeof ball);
    }
    read_as_packed(bytes, n,
                   mistake("Your struct has 32 bytes, and the host's has 48. A cl_float3 takes the "
                           "room of four floats."));
}

static void add_real_size(double solution_ms)
{
    const int n = 1 << 20, period = 30, size = (int)sizeof(Ball);
    begin_real_size(solution_ms, "n = %d", n);
    Ball *balls = repeated_input(UCHAR, "balls", n * size, period * size, 0);
    scalar_int("n", n);
    blank_output(FLOAT, "ends", 3 * n);
    range_1d(n, 256);
    for (int i = 0; i < period; i++)
        balls[i] = (Ball){i % 3 == 1, {1, 2, 3}, {4, 5, 6}, random_float()};
}

void make_cases(void)
{
    add_case(1, 8);
    add_case(2, 8);
    add_case(8, 8);
    add_case(random_int(25, 31), 8);
    add_case(100, 64);
    count_budget(COUNT_STEPS, 18, 200, NEEDED_TO_PASS);
    add_case(256, 256);
    large();
    count_budget(COUNT_STEPS, 18, 200, NEEDED_TO_PASS);
    add_case(random_int(70000, 71000), 256);
    large();
    add_real_size(0.026);
}
