# shellcheck shell=bash
# Unpacks packages of another Debian suite in a folder of their own. The system's packages and apt's own state are
# not touched, and root is not needed.

# The address of Debian's archive, as the system's own sources give it.
debian_archive() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | sed -n 1p
}

# unpack_from_suite FOLDER SUITE PACKAGE...
# A package may be NAME/OTHER-SUITE, as for apt. Dependencies are not followed, so name each one that is needed.
# Does nothing if FOLDER already holds just these packages; otherwise it is replaced, whole or not at all.
unpack_from_suite() (
    local folder=$1 suite=$2 keyring=/usr/share/keyrings/debian-archive-keyring.gpg archive package packages=() work
    shift 2
    for package; do
        [[ $package == */* ]] || package+=/$suite
        packages+=("$package")
    done
    [[ ! -f $folder/packages || $(<"$folder/packages") != "${packages[*]}" ]] || return 0

    archive=$(debian_archive) || return
    if [[ -z $archive || ! -f $keyring ]]; then
        echo "Packages of Debian $suite need Debian's archive in apt's lists (run apt-get update), and its keyring." >&2
        return 1
    fi
    echo "Unpacking $* from Debian $suite in $folder" >&2
    mkdir -p "$(dirname "$folder")" && work=$(mktemp -d "$folder.XXXXXX") || return
    trap 'rm -rf "$work"' EXIT
    cd "$work" && mkdir -p lists/partial tree && : >status || return
    printf '%s\n' "${packages[@]#*/}" | sort -u | while read -r suite; do
        echo "deb [signed-by=$keyring] $archive $suite main"
    done >sources.list

    # The system's hooks are for the system's lists.
    printf '%s\n' '#clear APT::Update::Post-Invoke;' '#clear APT::Update::Post-Invoke-Success;' >apt.conf
    local apt=(apt-get -qq -c apt.conf -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$work/lists" -o "Dir::State::Status=$work/status" -o "Dir::Cache=$work"
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none -o Acquire::Retries=3
        -o Acquire::IndexTargets::deb::DEP-11::DefaultEnabled=false)
    "${apt[@]}" update --error-on=any >&2 && "${apt[@]}" download "${packages[@]}" >&2 || return
    for package in *.deb; do
        dpkg-deb -x "$package" tree && dpkg-deb -W "$package" >>tree/versions || return
    done
    echo "${packages[*]}" >tree/packages
    rm -rf "$folder" && mv tree "$folder"
)

# unpacked_version FOLDER PACKAGE: suites move, so a test prints what it ran on.
unpacked_version() {
    awk -v package="$2" '{ sub(/:.*/, "", $1) } $1 == package { print $2 }' "$1/versions"
}
