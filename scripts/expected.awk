# Holds results against a list of what is expected, so that any change is a failure.
# usage: awk -f expected.awk LIST... - <RESULTS
# A row of the list is the path of a test that does not pass, perhaps with a tab and the reason that
# it must give; or a reason for which any test may be skipped.
# The results may start with lines "needs FEATURE", for all that the device lacks. If they
# do, the list must have just those too.

function surprise(name, what) {
    print name ": " what " " list >"/dev/stderr"
    print "fail " name
}

BEGIN { FS = "\t"; list = ARGV[ARGC - 2] }

FILENAME != "-" {
    if ($0 !~ /^(#|$)/)
        expected[$1] = $2
    next
}

/^needs / {
    lacking[$0] = tells_lacks = 1
    if (!($0 in expected))
        surprise(substr($0, 7), "the device lacks this, which is not in")
    next
}

{
    outcome = substr($1, 1, 4)
    path = substr($1, 6)
    passes += outcome == "pass"
    if (path in expected && outcome == "pass")
        surprise(path, "this passes now, so take it out of")
    else if (path in expected && expected[path] != "" && expected[path] != $2)
        surprise(path, "the reason \"" $2 "\" is not the one in")
    else if (path in expected)
        print "known " path
    else if (outcome == "skip" && !($2 in expected))
        surprise(path, "the skip \"" $2 "\" is not in")
    else
        print $1
}

END {
    if (!passes)
        surprise("everything", "nothing passed, which cannot be held against")
    for (row in expected)
        if (tells_lacks && row ~ /^needs [A-Za-z0-9_]+$/ && !(row in lacking))
            surprise(substr(row, 7), "the device has this now, so take it out of")
}
