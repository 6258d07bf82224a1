#!/usr/bin/env bats
# classroom grade --gradebook: from an LMS's export back into the LMS.

load helpers
load classroom

setup() {
    enter_place
    assign "api_calls = 2.5"
}

teardown() {
    leave_place
}

@test "Canvas: by id, with the absent, the excused, the test student and a namesake who has left" {
    quiz doejo_101_5001_api_calls.txt && quiz doejo_999_5002_api_calls.txt
    quiz roeal_LATE_103_5003_api_calls.txt && quiz studenttest_105_5004_api_calls.txt
    round_trip 'Student,ID,SIS Login ID,Section,Test 2 (76),Test (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,9.00,10.00,(read only)
"Doe, Jo",101.0,jd1,"A\xC2\xA0 ""1""", 7.00 ,<|2.5>,70\r
"Doe, Jo",102,jd2,A,,<|0>,
"Roe, Al",103,ar,A,,EX,
"Poe, Ed",104,ep,A,,4.00,
"Student, Test",105,0a1b,A,,,'
    output_has "doejo_999: Not in import.csv" "out of 10," "keeps the gradebook's 'EX'" \
        "Left out Canvas's test student" "Test: 5 students"
    has_row '"Doe, Jo 102 jd2",0,0,' "Handed in nothing"

    cp out/grades.csv first.csv && rm class/doejo*
    run -0 grade --gradebook book.csv
    cmp first.csv out/grades.csv
}

@test "an id loses a spreadsheet's .0, but nothing else after a dot" {
    quiz doejo_101_5001_api_calls.txt && quiz roeal_103_5003_api_calls.txt
    round_trip 'Student,ID,SIS Login ID,Test (77)\n"Doe, Jo",101.7,jd,<|0>\n"Roe, Al",103.00,ar,<|2.5>\n'
    output_has "doejo_101: Not in import.csv"
}

@test "Canvas: feedback is the same kind of file as the upload whose name it gets" {
    quiz api_calls.txt && quiz c_103_5003_api_calls.txt && touch class/d_104_5004_report.pdf
    (cd class && tar -czf b_102_5002_w.tar-1.gz api_calls.txt && zip -qm a_101_5001_w.zip api_calls.txt)
    run -0 grade
    output_has "feedback.zip lacks these" ": d_104."
    unzip -q out/feedback.zip -d back
    unzip -p back/a_101_5001_w.zip feedback.txt | cmp - out/feedback/a_101.txt
    tar -xzOf back/b_102_5002_w.tar-1.gz feedback.txt | cmp - out/feedback/b_102.txt
    cmp back/c_103_5003_api_calls.txt out/feedback/c_103.txt
}

@test "Canvas: a team needs a list, and then each member gets the mark" {
    quiz thekernels_101_5001_api_calls.txt
    book='Student,ID,SIS Login ID,Test (77)\n"Doe, Jo",101,jd,<|2>\n"Roe, Al",102,ar,<|2.5>\n"Poe, Ed",103,ep,<|0>\n'
    printf %b "$book" | sed 's/<[^>]*>//' >book.csv
    run -2 grade --gradebook book.csv
    output_has thekernels_101 --teams
    printf '%s\n' name,canvas_user_id,group_name 'Jo Doe,101,The Kernels' 'Al Roe,102,The Kernels' 'Ed Poe,103,Idle' >teams.csv
    printf '%s\n' student,exercise,points,reason '101,extra,-0.5,a private matter' >out/overrides.csv
    round_trip "$book" --teams teams.csv
    has_row '"Doe, Jo 101 jd (thekernels_101)",2.5,2,'
    run -0 unzip -p out/feedback.zip thekernels_101_5001_api_calls.txt
    output_has "2.5 of 2.5 points"
    output_lacks "private matter"

    echo thekernels,api_calls,1,copied >>out/overrides.csv
    run -0 grade --gradebook book.csv --teams teams.csv
    file_has out/import.csv jd,0.5 ar,1 ep,0
    echo Nobody,999,Idle >>teams.csv
    run -2 grade --gradebook book.csv --teams teams.csv
    output_has "teams.csv:5: 'Nobody 999' matches no one person"
}

@test "Canvas: beside a submission that may be a team's, nobody gets a zero but by an override" {
    quiz doejo_101_5001_api_calls.txt && quiz thekernels_102_5002_api_calls.txt
    mkdir out && printf '%s\n' student,exercise,points,reason 103,extra,1,x 104,total,2,x >out/overrides.csv
    round_trip 'Student,ID,SIS Login ID,Test (77)\n"Doe, Jo",101,s,<|2.5>\nA,102,a,\nB,103,b,\nC,104,c,<|2>\n'
    output_has "B 103 b: Not in import.csv: a submission that matches nobody may be theirs"
}

@test "Moodle: a team's id is no participant's, for marks or for feedback" {
    quiz Red_3_assignsubmission_file/api_calls.txt
    hand_in api_calls starter.txt "Blue team_9_assignsubmission_file/api_calls.txt"
    run -0 grade
    output_has "feedback.zip lacks these"
    [[ $(unzip -Z1 out/feedback.zip) != *assignsubmission* ]]
    round_trip 'Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Ada Lovelace,Submitted for grading,Red,<|2.5>,2.5
Participant 2,Wei Li,Submitted for grading,Red,<|2.5>,2.5
Participant 3,Jane Roe,Submitted for grading,Blue_team,<|0>,2.5\n'
    [[ $(unzip -Z1 out/feedback.zip | cut -d _ -f 2 | sort | xargs) == "1 2 3" ]]
    unzip -p out/feedback.zip '*_2_assignsubmission_file_*' | grep "2.5 of 2.5 points"
    unzip -p out/feedback.zip '*_3_assignsubmission_file_*' | grep "0 of 2.5 points"

    cut -d , -f 1-3,5- book.csv >no_groups.csv
    printf 'First name,Last name,Assignment: Test (Real)\nJo,Red,-\n' >export.csv
    for book in no_groups.csv export.csv; do
        run -2 grade --gradebook $book
        output_has "Group column"
    done
}

@test "Moodle: lateness, drafts, extensions, and work that the download lacks" {
    printf '[assignment]\nlate_penalty = 20%%\n' >>a.ini
    for name in "Éva Kis_1" "Al Roe_2" "Jo Doe_3"; do quiz "${name}_assignsubmission_file_/api_calls.txt"; done
    round_trip '\xEF\xBB\xBFIdentifier,"Full name",Status,Grade,"Maximum Grade"
"Participant 1","Éva Kis","Submitted for grading - 2 hours late",<|2>,2.50
Participant 2,Al Roe,Draft (not submitted),,2.50
Participant 3,Jo Doe,Submitted for grading - Extension granted until: Monday,<|2.5>,2.50
Participant 4,Éva Kis,No submission - Assignment is overdue by: 1 day,<|0>,2.50
Participant 5,E,No submission - Extension granted until: Monday,,2.50
Participant 6,F,Submitted for grading,,2.50\n'
    output_has "Roe_2: Not in import.csv: Moodle says 'Draft" "5 E: Not in import.csv: Moodle says 'No submission - Ext" \
        "6 F: Not in import.csv: Moodle says 'Submitted"
    [[ $(unzip -Z1 out/feedback.zip | cut -d _ -f 2 | sort | xargs) == "1 3" ]]
    has_row '"Éva Kis_1",2.5,2,' "Late, which costs 0.5" $',yes\r'
    run -0 grade
    has_row '"Éva Kis_1",2.5,2,'
}

@test "no total is below 0, and none that Moodle would skip goes to it" {
    quiz "Éva Kis_1_assignsubmission_file_/api_calls.txt" && quiz "Al Roe_2_assignsubmission_file_/api_calls.txt"
    mkdir out && printf '%s\n' student,exercise,points,reason 1,extra,1,x 2,extra,-10,x >out/overrides.csv
    round_trip 'Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Éva Kis,<|2.5>,2.50\nParticipant 2,Al Roe,<|0>,2.50\n'
    output_has "import.csv has 2.5, as Moodle takes no more"
    has_row '"Éva Kis_1",2.5,3.5,'
    round_trip 'Identifiant,Nom complet,Note,Note maximale\nParticipant 1,Éva Kis,<|2.5>,2.50\n' --column Note
    run -2 grade --gradebook book.csv
    output_has --column Note
    round_trip 'Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Éva Kis,,1.00\n Participant 2,Al Roe,<|0>,1.00\n'
    output_has "Moodle takes no more than 1"
}

@test "import.csv is UTF-8 with its headings first, however a spreadsheet has saved the export" {
    quiz "Éva Kis_7001_assignsubmission_file_/api_calls.txt"
    printf 'sep=;\r\nWeek 2\r\nFirst name;Last name;Assignment: Test (Real);Course total (Real)\r
;;;\r\n\r\nE\xCC\x81VA;Kis;-;7,50\r\n' >book.csv
    run -0 grade --gradebook book.csv
    printf 'First name;Last name;Assignment: Test (Real);Course total (Real)\r\nE\xCC\x81VA;Kis;2,5;7,50\r\n' | cmp - out/import.csv
    printf 'Identifier;Full name;Grade;Maximum Grade\nParticipant 7001;Kis, Éva;;2,50\n' >book.csv
    run -0 grade --gradebook book.csv
    printf 'Identifier,Full name,Grade,Maximum Grade\nParticipant 7001,"Kis, Éva","2,5","2,50"\n' | cmp - out/import.csv
    printf 'Name,Test\n\xC9va Kis,\n' >book.csv
    run -2 grade --gradebook book.csv
    output_has 'save it as "CSV UTF-8"'
}

@test "Blackboard: tabs in UTF-16, and a column that must be asked for" {
    quiz PA2_jd_attempt_2026-10-12-23-41-07_api_calls.txt
    heading='"PA2 [Total Pts: 2.5 Score] |91"'
    printf '"Last Name"\t"Username"\t%s\n"Doe"\t"jd"\t"Needs Grading"\n"Roe"\t"ar"\t""\n' "$heading" | iconv -t UTF-16 >book.xls
    run -0 grade --gradebook book.xls --column pa2
    printf '\xEF\xBB\xBF"Last Name","Username",%s\n"Doe","jd","2.5"\n"Roe","ar","0"\n' "$heading" | cmp - out/import.csv
    run -2 grade --gradebook book.xls
    output_has "no column named like 'Test'" --column "PA2 [Total Pts"
}

@test "a class list gets a column, and nobody is matched on a guess" {
    quiz ada/api_calls.txt && quiz 20231234_x/api_calls.txt && quiz Lovelace-Ben/api_calls.txt
    round_trip 'Name,E-mail,ID<|,Test>\nA,ada@x.example,1<|,2.5>\nB,,20231234<|,2.5>
Ben Lovelace<|,,,2.5>\nD,,4<|,0>\nTotal,,\n'
    round_trip 'name<|,Test>\nada<|,2.5>\nLovelace Ben\nBen Lovelace\n20231234<|,2.5>\n'
    output_has "Lovelace-Ben: Not in import.csv: it matches no one person"
    printf 'ada\nben\n' >book.csv
    run -2 grade --gradebook book.csv
    output_has "needs a heading such as 'name'"
}

@test "headings in another language are found by the column" {
    quiz "Иван Петров/api_calls.txt"
    round_trip 'Фамилия и имя;Оценка\nПетров Иван;<|2,5>\n' --column оценка
}

@test "a first name is no match, nor an id with another name; Sum is a name" {
    quiz anna/api_calls.txt && quiz ksum/api_calls.txt
    round_trip 'Last name,First name,Email<|,Test>\nLi,Anna,ali@x.example
Sum,Ka Ho,ksum@x.example<|,2.5>\nSum,,\n'
    output_has "anna: Not in import.csv" "2 students;"
    rm -r class/* out && quiz doejo_12_5001_api_calls.txt
    printf 'ID,Name\n11,Jo Doe\n12,Al Roe\n' >book.csv
    run -2 grade --gradebook book.csv
}

@test "a team goes before a person of that name, and must be told from the other teams" {
    quiz 1/api_calls.txt && hand_in api_calls starter.txt 2/api_calls.txt
    round_trip 'id,name,group<|,Test>\n1,Ada,2<|,0>\n2,Wei,1<|,2.5>\n'
    printf '%s\n' name,group Ada,1.1 Wei,11 >teams.csv && mv class/1 class/11
    run -2 grade --gradebook book.csv --teams teams.csv
    output_has "the teams '1.1' and '11' cannot be told apart"
    printf '%s\n' name,group Ada,1 Ada,2 >teams.csv
    run -2 grade --gradebook book.csv --teams teams.csv
    output_has "teams.csv:3: 'Ada' is in a team already"
}

@test "Moodle: each member of a team has their own deadline, and only a worksheet gives ids" {
    printf '[assignment]\nlate_penalty = 1\n' >>a.ini
    quiz Red_3_assignsubmission_file/api_calls.txt
    round_trip 'Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Ada,Submitted for grading - 2 days late,Red,<|1.5>,2.5
Participant 2,Wei,Submitted for grading - Extension granted until: Monday,Red,<|2.5>,2.5\n'
    round_trip 'id,name,group<|,Test>\nst003,Ada,Red<|,2.5>\n'
    [[ $(unzip -Z1 out/feedback.zip) != *assignsubmission* ]]
}

@test "Blackboard: work that waits to be graded gets no zero" {
    quiz PA2_jd_attempt_2026-10-12-23-41-07_api_calls.txt
    round_trip 'Username,Test |91\njd,<Needs Grading|2.5>\nar,Needs Grading\n'
    output_has "ar: Not in import.csv: Blackboard says 'Needs Grading'"
}

@test "namesakes' cells are not confused" {
    quiz wli1/api_calls.txt && quiz wli2/api_calls.txt
    for _ in 1 2; do round_trip 'Name,Email,Test\nWei Li,wli1@x.example,1\nWei Li,wli2@x.example,<|2.5>\n'; done
}
