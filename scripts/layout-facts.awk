# Reads `spirv-dis --raw-id`, and prints each resource's binding and the layout of each member of
# its block, as lines of a key, a tab and a value.

$1 == "OpName" { name[$2] = $3; gsub(/"/, "", name[$2]) }
$1 == "OpDecorate" { decoration[$2, $3] = $4 }
$1 == "OpMemberDecorate" { member_decoration[$2, $3, $4] = NF > 4 ? $5 : "yes" }
$3 == "OpTypeArray" || $3 == "OpTypeRuntimeArray" { element[$1] = $4 }
$3 == "OpTypeMatrix" { is_matrix[$1] = 1 }
$3 == "OpTypePointer" { pointee[$1] = $5 }
$3 == "OpTypeStruct" {
    member_count[$1] = NF - 3
    for (i = 4; i <= NF; i++)
        member[$1, i - 4] = $i
}
$3 == "OpVariable" && $5 ~ /^(Uniform|StorageBuffer|PushConstant|ShaderRecordBuffer)/ { resource[$1] = $4 }

function innermost(type) {
    while (type in element)
        type = element[type]
    return type
}

function describe(key, type,    i, place) {
    for (; type in element; type = element[type]) {
        key = key "[]"
        print key "\tstride " decoration[type, "ArrayStride"]
    }
    if (type in pointee && !followed[type]++)
        describe(name[pointee[type]] "*", pointee[type])
    for (i = 0; i < member_count[type]; i++) {
        place = "offset " member_decoration[type, i, "Offset"]
        if (innermost(member[type, i]) in is_matrix)
            place = place ", " (member_decoration[type, i, "RowMajor"] ? "rows" : "columns") \
                " of " member_decoration[type, i, "MatrixStride"]
        print key "." i "\t" place
        describe(key "." i, member[type, i])
    }
}

END {
    for (variable in resource) {
        type = innermost(pointee[resource[variable]])
        key = member_count[type] > 0 ? name[type] : name[variable]
        if (with_bindings && (variable, "Binding") in decoration)
            print key "\tset " decoration[variable, "DescriptorSet"] + 0 \
                ", binding " decoration[variable, "Binding"]
        describe(key, type)
    }
}
