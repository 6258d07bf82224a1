#!/usr/bin/env bats
# Each fault fires once, at its line, and its right neighbour does not.
load helpers
load xray

setup_file() {
    build_host
}

# xray looks for a kernel's file below the working directory.
setup() {
    cd "$ROOT/$FIXTURES" || return
}

on_the_host() { # KIND SCENE TEXT...
    faulty "$2" "$1:host.c:$2"
    output_has "${@:3}"
}

in_a_kernel() { # KIND KERNEL TEXT...
    faulty "run:$2" "$1:kernels.cl:$2"
    output_has "in kernel $2" "${@:3}"
}

@test "xray: each kind of kernel fault, without what follows from it" {
    in_a_kernel out-of-bounds overrun "A read is out of bounds: work-item 59" "in[i + 1]"
    in_a_kernel race no_barrier "local memory" "Put barrier"
    [ "$(report '.findings[0].items | length')" -eq 2 ]
    in_a_kernel race lost_update "global memory"
    in_a_kernel divergence early_return "only 12 of the 16"
    in_a_kernel divergence two_calls "different places"
    in_a_kernel uninitialised no_start
    in_a_kernel access writes_input "read-only"
    clean run:mirror,copy,calls_in_turn,two_results
}

@test "xray: the words fit the memory, and the parties to a race" {
    in_a_kernel out-of-bounds private_overrun "index 4."
    output_lacks "rounded up"
    in_a_kernel out-of-bounds local_overrun "index 8." "tile has 8 elements of 4 bytes"
    output_lacks "rounded up" clSetKernelArg
    in_a_kernel race early_read "the asynchronous copy writes" "Call wait_group_events"
    faulty paint:5 out-of-bounds:kernels.cl:paint
    output_has "A pixel is out of bounds" "image's width"
    clean run:awaited_copy paint:8
}

@test "xray: a kernel that gets faulty results is not blamed, but one with its own fault is" {
    faulty run:no_barrier+copy+mirror race:kernels.cl:no_barrier
    faulty run:overrun,no_start,overrun out-of-bounds:kernels.cl:overrun \
        uninitialised:kernels.cl:no_start
}

@test "xray: a fault is not lost behind thousands of others" {
    faulty run:flood out-of-bounds:kernels.cl:flood race:kernels.cl:after_flood
}

@test "xray: a compare-and-swap is excused by its use, not by a loop nearby" {
    clean run:swap_loop,float_swap_loop
    in_a_kernel race swap_never_retried
}

@test "xray: every way to fill a buffer counts, and a buffer that is not filled is noticed" {
    clean given:{fill,host,map,pieces,patched,halves,reused}
    for scene in given:{nothing,too_little,reused_unwritten}; do
        run -1 xray "$HOST" "$scene"
        [ "$(report '[.findings[].kind] | join(",")')" = uninitialised ]
    done
}

@test "xray: an error is ignored if the program relies on the call that failed" {
    on_the_host api ignored_launch CL_INVALID_WORK_GROUP_SIZE "with clEnqueueReadBuffer"
    on_the_host api ignored_build CL_BUILD_PROGRAM_FAILURE
    on_the_host api ignored_name CL_INVALID_KERNEL_NAME
    on_the_host api ignored_buffer CL_INVALID_HOST_PTR "Likely cause"
    on_the_host api ignored_write CL_INVALID_VALUE
    on_the_host api ignored_index CL_INVALID_ARG_INDEX
    on_the_host api ignored_read CL_INVALID_VALUE "240 bytes from byte 1 on"
    clean handled_{launch,read,probes}
    run -0 xray "$HOST" handled_build
    output_has "No faults found, but see" "undeclared identifier 'nonsense'"
    faulty checked_launch
    output_has "exit status 3" "The last OpenCL call to fail was clEnqueueNDRangeKernel"
}

@test "xray: only a retry makes up for a failed command" {
    on_the_host api lost_chunk CL_INVALID_WORK_GROUP_SIZE "with clEnqueueReadBuffer"
    on_the_host api lost_row CL_INVALID_VALUE
    on_the_host api unread_row CL_INVALID_VALUE
    on_the_host api awaited_launch CL_INVALID_WORK_GROUP_SIZE
    clean retried_{chunk,row,launch} probed_launch
}

@test "xray: what a real driver refuses fails here too" {
    on_the_host api untimed CL_PROFILING_INFO_NOT_AVAILABLE
    on_the_host api misaligned CL_MISALIGNED_SUB_BUFFER_OFFSET
    clean timed aligned
}

@test "xray: a call from after OpenCL 1.2 works, or fails and nobody is blamed" {
    HOST=$BATS_TEST_TMPDIR/later
    cc -g -w later.c -o "$HOST" -lOpenCL
    clean plain
    output_has "the result is 7" "the context is gone"
    output_lacks "offers OpenCL 1.2"
    clean probe
    output_has "the result is 7" "offers OpenCL 1.2, and has no clSVMAlloc"
    faulty svm
    output_has "offers OpenCL 1.2"
}

@test "xray: bad and released handles" {
    on_the_host api released_argument "(int* out)" "released by clReleaseMemObject"
    on_the_host api released "A released handle: clEnqueueWriteBuffer"
    on_the_host api released_twice "A released handle: clReleaseMemObject"
    on_the_host api garbage "no cl_mem"
    on_the_host api other_type "It came from clCreateContextFromType"
    on_the_host api null "NULL for a cl_kernel"
    on_the_host api bad_event "A bad handle"
    on_the_host api no_address "&buffer"
    clean retained lent less_common
}

@test "xray: wrong arguments and empty ranges" {
    on_the_host api wrong_size "(int n) is given 8 bytes"
    on_the_host api buffer_size "is given 240 bytes"
    on_the_host api no_value "is not __local"
    on_the_host api buffer_for_local "is __local"
    on_the_host api unset "argument 0 (int* room) was never set"
    on_the_host api empty_range "global size of 0"
    on_the_host api empty_group "local size of 0"
    clean local_room
}

@test "xray: a read or a map needs a wait, of any kind" {
    for scene in wait:{never,other_queue,unordered}; do
        faulty "$scene" order:host.c:unawaited
    done
    on_the_host order map_unawaited
    clean wait:{event,finish,blocking,unordered_barrier,unordered_marker,chain,poll,callback,gate}
    clean map_awaited
}

@test "xray: leaks are counted by the line that made them" {
    on_the_host leak leak "5 cl_mem objects"
    on_the_host leak leaked_event clReleaseEvent
}

@test "xray: no false alarm on a new project" {
    cd "$ROOT"
    make -s new DIR="$BATS_TEST_TMPDIR/mine"
    run -0 make -C "$BATS_TEST_TMPDIR/mine" check XRAY="$XRAY"
    output_has "None was found." "No faults found in what was watched."
}
