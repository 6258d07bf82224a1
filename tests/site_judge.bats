#!/usr/bin/env bats
# The judge in the site's pages.
load helpers

@test "site: in Chromium, every answer to a kernel exercise or the quiz gets the coach's feedback" {
    node tests/web/judge.cjs
}
