#!/usr/bin/env bats
# Each piece of advice on a kernel: an answer for which it fires, and a neighbour for which it must
# not. The answers in fixtures/coach/misexplained are model-written.
load helpers
load coach

# Leaves the feedback in $output, unwrapped.
rejected() { # EXERCISE [FILE], or EXERCISE.KIND for a fixture
    local file=${2:-answer.cl}
    [[ $1 != *.* ]] || file=$ROOT/tests/fixtures/coach/misexplained/$1.cl
    run -1 ./coach check "${1%%.*}" --file "$file"
    output=$(tr '\n' ' ' <<<"$output")
}

@test "a kernel is told that an output does not start at 0 only if that is its whole fault" {
    rejected vector_add.adds_into_output
    output_has "does not start at 0"
    output_lacks "0 / 0"
    vector_add 'if (i < n) c[i] += a[i] - b[i];'
    rejected vector_add
    output_lacks "does not start at 0"
}

@test "a race gets the advice of its cause, in words that its day has met" {
    rejected vector_add.local_id
    output_has "nobody wrote c[8]" "get_local_id starts again"
    output_lacks atomic barrier
    vector_add 'if (i < n) c[i / 2] = a[i] + b[i];'
    rejected vector_add
    output_has "nobody wrote c["
    output_lacks get_local_id
    vector_add 'for (int j = 0; j < n; j++) c[j] = a[j] + b[j];'
    rejected vector_add
    output_has "alone writes it"
    output_lacks "nobody wrote" atomic "only dimension 0"
    broken vector_add 's/get_global_id(0)/get_global_id(1)/'
    rejected vector_add
    output_has "only dimension 0"

    rejected matmul_tiled.wrong_fence
    output_has "its flag does not cover local memory"
    broken reverse_groups 's/barrier(/mem_fence(/'
    rejected reverse_groups
    output_has "mem_fence makes no work-item wait"
    output_lacks "its flag"
    broken reverse_groups '/barrier(/d'
    rejected reverse_groups
    output_has "Put barrier("
    output_lacks "its flag" mem_fence atomic "split the line"
    broken reduce_sum '/barrier(/d; s/for (int stride/barrier(CLK_LOCAL_MEM_FENCE); &/'
    rejected reduce_sum
    output_has "between the rounds" "split the line"

    rejected histogram "$ROOT/tests/fixtures/coach/misjudged/histogram.wrong.swap_never_retried.cl"
    output_has "try again in a loop"
    rejected histogram exercises/day04/04_histogram/wrong/plain_increment.cl
    output_has "use an atomic function"
    output_lacks "try again"
}

@test "a race on one __local variable is not cured by a barrier" {
    vector_add '__local float sum; sum = a[0] + i; if (i < n) c[i] = a[i] + b[i];'
    rejected vector_add
    output_has "the same place, sum," "leave out __local"
    output_lacks barrier
}

@test "a read that is not a swap loop's guess is a race, and is not blamed on the swap" {
    vector_add '__local int t; if (i % get_local_size(0) == 0) t = 0; barrier(CLK_LOCAL_MEM_FENCE);
        for (int old = t; atomic_cmpxchg(&t, old, old + 1) != old;) old = t;
        if (i < n) c[i] = a[i] + b[i] + (t < 0);'
    rejected vector_add
    output_has "Put barrier("
    output_lacks "try again"
}

@test "the compiler's first warning follows the verdict" {
    vector_add 'if (i < n); c[i] = a[i] + b[i];'
    rejected vector_add
    output_has "out of bounds" "warning: if statement has empty body"
    vector_add 'if (i < n) c[i] = a[i] + b[i]; if (i == 0) printf("%f", n);'
    run -0 ./coach check vector_add --file answer.cl
    output_has "warning: format specifies"
    vector_add 'if (i < n) c[i] = a[i] + b[i];'
    run -0 ./coach check vector_add --file answer.cl
    output_lacks "warn"
}

@test "an overrun names the sizes, and blames spare work-items or a float3 only when they did it" {
    rejected transpose.wrong_stride
    output_has "at index 6" "out has 6 elements"
    output_lacks spare float3
    rejected vector_add exercises/day02/01_vector_add/wrong/no_guard.cl
    output_has "spare work-items"
    rejected convolve.float3_cast
    output_has "a float3 has 16 bytes" vload3
    vector_add 'if (i < n) c[i] = vload3(i, a).x + b[i];'
    rejected vector_add
    output_lacks "16 bytes"
}

@test "private tiles are told from a variable without a value, and a huge array from a wild index" {
    rejected column_sums.big_private_array
    output_has "private array too large"
    output_lacks "leads outside"
    rejected matmul_tiled.forgot_local
    output_has "each work-item has its own"
    broken matmul_tiled 's/float sum = 0.0f/float sum/'
    rejected matmul_tiled
    output_has "Give each a value"
    output_lacks "has its own"
    vector_add 'if (i < n) c[i + 100000000] = a[i] + b[i];'
    rejected vector_add
    output_lacks "private array"
}

@test "a pointer of another type is named if the answer fails, but a type's own name is no fault" {
    rejected vector_add.double_pointers
    output_has "a, is declared as double *, and should be float *"
    broken vector_add '1s/^/typedef float real;\n/; s/const float/const real/g; s/a\[i\] + b/a[i] - b/'
    rejected vector_add
    output_has "wrong values"
    broken matvec4 's/dot(/-dot(/'
    rejected matvec4
    output_has "wrong values"
}

errors_are_cured() { # with lines CODE|CURE on stdin
    while IFS='|' read -r code cure; do
        vector_add "$(printf '%b' "$code")"
        rejected vector_add
        output_has "$cure"
        [[ $cure == "first error"* ]] || output_lacks "first error first"
    done
}

@test "a C programmer's build error gets its cure, and its neighbour gets none" {
    errors_are_cured <<'END'
\n#include <string.h>|Delete the #include
\n#include "mine.inc"|first error first
END
}

@test "the other build errors of C programmers get their cure, and others get none" {
    errors_are_cured <<'END'
c[i] = fmaxf(a[i], b[i]);|Write fmax.
c[i] = half_of(a[i]);|first error first
c[get_globl_id(0)] = 0;|Did you mean get_global_id?
c[i] = cost;|first error first
float *p = c;|which memory it points into
atomic_add(c, a[i]);|no atomic add for floats
atomic_inc(n);|takes the address of an int
float4 v = (float4)(int4)(n);|convert_float4
int4 w = 1; float4 v = w;|convert_float4
float4 v = 1; c[i] = v;|first error first
c[i] = max(a[i], 0);|must have one type
float copy[n];|a size that the compiler knows
if (n) { __local float t[4]; }|at the top of the kernel
float *p = malloc(4);|cannot allocate memory
memset(c, 0, 4);|no C library
c[threadIdx.x] = 0;|That is CUDA
uint32_t k = 0;|uchar, ushort, uint
END
    echo '__kernel void vector_add(float *a) {}' >answer.cl
    rejected vector_add
    output_has "needs its address space"
}

@test "a device without double says so" {
    use_rusticl
    vector_add 'double sum = i < n ? a[i] : 0; if (i < n) c[i] = sum + b[i];'
    run -1 ./coach check vector_add --file answer.cl --device llvmpipe
    output_has "This device has no double"
}

@test "a mistyped name gets \"did you mean\", and one that is far off does not" {
    run -2 ./coach check vectoradd
    output_has "did you mean vector_add?"
    run -2 ./coach chekc
    output_has "did you mean check?"
    run -2 ./coach check fourier
    output_lacks "did you mean"
    broken vector_add 's/void vector_add/void vectorAdd/'
    rejected vector_add
    output_has "Yours is called vectorAdd. Did you mean vector_add?"
    broken vector_add 's/void vector_add/void sum/'
    rejected vector_add
    output_lacks "Did you mean"
}

@test "a kernel that fixes its group's size is told so, and huge values keep their columns" {
    broken vector_add 's/__kernel/& __attribute__((reqd_work_group_size(3, 1, 1)))/'
    run -1 ./coach check vector_add --file answer.cl
    output_has "CL_INVALID_WORK_GROUP_SIZE" "the kernel's reqd_work_group_size"
    output_lacks "round the global size"
    vector_add 'if (i < n) c[i] = -1.2345e30f;'
    run -1 ./coach check vector_add --file answer.cl
    output_has " -1.23e+30*"
}

@test "a wrong index that shows as a race leads with the values and their inputs" {
    rejected merge.wrong.ties
    [[ $output == *"expected 6, actual unset"*"given a = 6"*"given b = 6"*"same place, out[0]"* ]]
    output_lacks atomic
    rejected compact exercises/patterns/12_compact/wrong/keeps_equals.cl
    output_has "given in[0 to 5] = " "equal the limit"
    output_lacks atomic
}

@test "an unsigned index that wraps is named only where it does" {
    rejected stencil_halo.wrong.size_t_wrap
    output_has "wrapped round below 0" "size_t_wrap.cl:1:"
    output_lacks "local id"
    vector_add 'if (i < n) c[i] = a[(get_global_id(0) + n - 1) % n] + b[i];'
    rejected vector_add
    output_lacks wrapped
}

@test "reads that the kernel has spread out are blamed before those that the data scatters" {
    rejected sparse_matvec.slow.chunks
    output_has "reads values[]" "reads columns[]"
    output_lacks "reads x[]"
}

@test "each other kind of fault is named, with its line" {
    while IFS='|' read -r code words; do
        vector_add "$code"
        rejected vector_add
        output_has "$words" "answer.cl:4:"
    done <<'END'
if (i < n) c[i] = a[i] + b[i] + 1 / i;|a division by zero
if (i < n) ((__global float *)a)[i] = 0;|a is a read-only buffer
if (i == 1 && n > 8) c[0] = (*(__global float4 *)(a + 1)).x;|a multiple of 16
float t[2][2]; t[0][i] = 1;|index 2 of an array of 2, in t
float x; if (i < n) c[i] = x;|It comes from x,
for (int t = 0; t < 2; t++) if (t == i % 2) barrier(CLK_LOCAL_MEM_FENCE);|different turns of a loop
if (i > 0) sub_group_barrier(0);|7 of the 8 work-items of a sub-group
float f(float); c[i] = f(1);|f is declared, but never defined
END
}

@test "a query with too little room is told so" {
    rejected bad_group_size "$ROOT/tests/fixtures/coach/misexplained/bad_group_size.wrong.limit_in_uint.c"
    output_has "takes 8 bytes" size_t
    output_lacks offset
}
