# What script/run and script/test share. All of it writes to standard error, and none of it reads standard input
# except to ask before installing system packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the Debian packages named that are missing: as root, or after asking. Fails if it did not.
system_packages() {
    command -v apt-get >/dev/null || return 0
    local package reply missing=() sudo=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID)); then
        sudo=(sudo)
        if [[ -t 0 ]]; then
            read -r -p "Install ${missing[*]} with sudo? [y/N] " reply
        fi
        if [[ ${reply-} != [yY]* ]]; then
            echo "Missing system packages. To install them: sudo apt-get install ${missing[*]}" >&2
            return 1
        fi
    fi
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq </dev/null >&2 || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
        </dev/null >/dev/null
}

# Sets $uv to the one on the path, or to a copy in .tools.
find_uv() {
    uv=$(command -v uv) && return
    uv=$root/.tools/uv/bin/uv
    [[ -x $uv ]] && return
    python3 -c 'import ensurepip' 2>/dev/null || system_packages python3-venv ca-certificates
    python3 -m venv --clear "$root/.tools/uv" >&2
    "$root/.tools/uv/bin/pip" install --quiet --disable-pip-version-check uv </dev/null >&2
}

# Brings .venv up to the lock file. Arguments go to `uv sync`, and UV_PYTHON chooses the Python.
python_packages() {
    find_uv
    local python=()
    if [[ ! -x $root/.venv/bin/python && ! ${UV_PYTHON-} ]]; then
        # pocketsphinx has no wheel for Python 3.12 or 3.14, so take another if there is one to be had.
        local wanted='>=3.11,!=3.12.*,<3.14'
        if "$uv" python find --no-project "$wanted" &>/dev/null || "$uv" python install --no-bin "$wanted" >&2; then
            python=(--python "$wanted")
        fi
        echo "Setting up $root/.venv" >&2
    fi
    VIRTUAL_ENV='' UV_PROJECT_ENVIRONMENT=$root/.venv "$uv" sync --quiet --frozen --inexact --project "$root" \
        ${python[@]+"${python[@]}"} "$@" </dev/null >&2
}
