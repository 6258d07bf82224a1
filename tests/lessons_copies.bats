#!/usr/bin/env bats
# A learner starts from a copy of a lesson's folder.
load helpers
load lessons

@test "copies: a copied folder is a program of its own, and reads none of the original's kernels" {
    copy_sources "$BATS_TEST_TMPDIR" "${FOLDERS[@]}"
    cd "$BATS_TEST_TMPDIR"
    share_compilations
    for folder in "${FOLDERS[@]}"; do
        day=${folder%%_*}
        cp -R "$folder" "${day}_copy"
        find "$folder" -name '*.cl' -delete
        make -s CFLAGS=-O0 "${day}_copy"
        mv "$day-copy" "my-$day"
        run_small "./my-$day"
    done
}
