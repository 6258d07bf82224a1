#!/usr/bin/env bats
# The site's editors, as a learner uses them. The scripts name each thing that they check.
load helpers

@test "site: a learner's visit by keyboard, in Chromium" {
    node tests/web/visit.cjs chromium
}

@test "site: the same visit, in Firefox" {
    node tests/web/visit.cjs firefox
}

@test "site: the playground, and the lessons' experiments" {
    node tests/web/playground.cjs
}

@test "site: work survives failures, and goes in and out as a zip" {
    node tests/web/mishaps.cjs
}
