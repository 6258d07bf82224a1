#include "check.h"

enum { MAX_GROUP = 256 };

typedef struct {
    uint32_t x, y, z, w;
} Quaternion;

static const Quaternion IDENTITY = {1, 0, 0, 0};

static Quaternion times(Quaternion a, Quaternion b)
{
    Quaternion c;
    c.x = a.x * b.x - a.y * b.y - a.z * b.z - a.w * b.w;
    c.y = a.x * b.y + a.y * b.x + a.z * b.w - a.w * b.z;
    c.z = a.x * b.z - a.y * b.w + a.z * b.x + a.w * b.y;
    c.w = a.x * b.w + a.y * b.z - a.z * b.y + a.w * b.x;
    return c;
}

// The sum of its parts is odd. With even ones, a long product would wrap round to all zeros.
static Quaternion random_quaternion(void)
{
    uint32_t part[4];
    for (int i = 0; i < 4; i++)
        part[i] = (uint32_t)random_int(INT32_MIN, INT32_MAX);
    part[0] += (part[0] + part[1] + part[2] + part[3] + 1) % 2;
    return (Quaternion){part[0], part[1], part[2], part[3]};
}

static void store(Quaternion q, double *results, int index)
{
    const uint32_t part[4] = {q.x, q.y, q.z, q.w};
    for (int i = 0; i < 4; i++)
        results[4 * index + i] = part[i];
}

static void add_case(int n, int group)
{
    begin_case("n = %d, groups of %d", n, group);
    Quaternion *in = input(UINT, "in", n, 4);
    scalar_int("n", n);
    local_memory(UINT, "scratch", 4 * group);
    double *products = output(UINT, "products", group_count(n, group), 4, 0);
    double *folded = mistake(
        "That is the product in the order of a tree folded in half. Only neighbours may meet.");
    double *reversed = mistake("The elements are multiplied from the last to the first.");
    range_1d(n, group);

    for (int first = 0; first < n; first += group) {
        Quaternion forwards = IDENTITY, backwards = IDENTITY, tree[MAX_GROUP];
        for (int i = 0; i < group; i++) {
            tree[i] = IDENTITY;
            if (first + i < n)
                tree[i] = in[first + i] = random_quaternion();
            forwards = times(forwards, tree[i]);
            backwards = times(tree[i], backwards);
        }
        for (int gap = group / 2; gap > 0; gap /= 2)
            for (int i = 0; i < gap; i++)
                tree[i] = times(tree[i], tree[i + gap]);
        store(forwards, products, first / group);
        store(tree[0], folded, first / group);
        store(backwards, reversed, first / group);
    }
}

static void add_real_size(double solution_ms)
{
    const int n = 1 << 22, group = 256;
    begin_real_size(solution_ms, "n = %d", n);
    Quaternion *in = repeated_input(UINT, "in", 4 * n, 4 * group, 0);
    scalar_int("n", n);
    local_memory(UINT, "scratch", 4 * group);
    blank_output(UINT, "products", 4 * group_count(n, group));
    range_1d(n, group);
    for (int i = 0; i < group; i++)
        in[i] = random_quaternion();
}

void make_cases(void)
{
    add_case(1, 1);
    add_case(2, 8);
    add_case(3, 8);
    add_case(8, 8);
    add_case(random_int(17, 23), 8);
    add_case(250, 128);
    large();
    count_budget(COUNT_WARP_STEPS, 918, 1450, NEEDED_TO_PASS);
    add_case(256, 256);
    count_budget(COUNT_WARP_STEPS, 835, 1450, NEEDED_TO_PASS);
    add_case(50021, 256);
    large();
    add_real_size(0.033);
}
